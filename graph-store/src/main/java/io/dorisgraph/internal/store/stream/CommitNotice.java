package io.dorisgraph.internal.store.stream;

import io.dorisgraph.internal.metadata.Tag;
import io.dorisgraph.internal.metadata.WorldEntry;
import java.util.List;

/**
 * A commit of this process, as listeners see it.
 *
 * @param worlds new versions of worlds' entries
 * @param hasBulkWrites whether the engine also writes rows that no part lists
 */
public record CommitNotice(
    long number,
    List<WorldChange> parts,
    List<WorldEntry> worlds,
    List<Tag> tags,
    boolean hasBulkWrites) {}
