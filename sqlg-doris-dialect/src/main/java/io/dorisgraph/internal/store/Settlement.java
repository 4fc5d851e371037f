package io.dorisgraph.internal.store;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.plan.World;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.store.StagedVersions.Version;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the rows of a load that cannot all be added as they are: into new elements, new versions of
 * the world's, duplicates that change nothing, and rejects. It holds for one state of the world.
 */
final class Settlement implements AutoCloseable {
  final StageWriter added;
  final StageWriter updated;
  final Rejections rejections;
  final Set<String> updatedLabels = new HashSet<>();

  private final Tables tables;
  private final World world;
  private final Storing storing;
  private final LoadPolicy policy;
  private final BulkLoad.Places places;
  private long updates;
  private long skips;

  Settlement(Storing storing, World world, LoadPolicy policy, BulkLoad.Places places) {
    this.tables = storing.tables();
    this.world = world;
    this.storing = storing;
    this.policy = policy;
    this.places = places;
    this.added = new StageWriter(tables);
    this.updated = new StageWriter(tables);
    this.rejections = new Rejections(tables);
  }

  /** Vertices go first, so that the edges of one that is rejected are rejected too. */
  void settle(String stage, @Nullable String namelessPrefix) {
    for (Entity entity : List.of(Entity.VERTEX, Entity.EDGE)) {
      new StagedVersions(tables, world, stage, added.filled(), namelessPrefix)
          .read(
              entity,
              versions -> {
                while (versions.hasNext()) {
                  settleNextId(versions);
                }
              });
    }
  }

  /** The rows that have changed an element of the world, or an earlier row's. */
  long updates() {
    return updates;
  }

  /** The duplicates that have changed nothing. */
  long skips() {
    return skips;
  }

  /** Hands out the changes to the world's own elements, in volumes that the heap can hold. */
  void forEachUpdate(Consumer<Edits> writer) {
    StagedVersions staged =
        new StagedVersions(tables, world, updated.filled(), added.filled(), null);
    for (Entity entity : Entity.values()) {
      staged.read(
          entity,
          versions -> {
            while (versions.hasNext()) {
              writer.accept(new Edits(world, nextVolume(versions)));
            }
          });
    }
  }

  @Override
  public void close() {
    try (added;
        updated) {
      rejections.close();
    }
  }

  private void settleNextId(Lookahead<Version> versions) {
    String id = versions.peek().row().id();
    ElementRow before = versions.peek().isCommitted() ? versions.next().row() : null;
    ElementRow outcome = before;
    while (versions.nextIs(next -> next.row().id().equals(id))) {
      Version version = versions.next();
      // The key of Doris's table lets other programs give two edges one id.
      outcome = version.isCommitted() ? outcome : apply(version, outcome, before != null);
    }
    if (outcome == null || ElementRow.areAlike(before, outcome)) {
      return;
    }
    (before == null ? added : updated).add(outcome.entity(), StagedRow.of(stored(outcome)));
    if (before instanceof VertexRow) {
      updatedLabels.add(before.label());
    }
  }

  /** What the id stands for after this row. */
  private @Nullable ElementRow apply(
      Version version, @Nullable ElementRow current, boolean isCommitted) {
    ElementRow row = version.row();
    Field end = version.missingEnd();
    if (current == null && end == null) {
      return row;
    } else if (current == null) {
      String id = String.valueOf(row.get(requireNonNull(end)));
      reject(version, ErrorCode.INVALID_INPUT, end, LoadChecks.isMissing(id));
      return null;
    }
    switch (policy.onDuplicate()) {
      case FAIL ->
          reject(
              version,
              ErrorCode.DUPLICATE_KEY,
              Field.ID,
              isCommitted
                  ? LoadChecks.isTaken(row.entity(), row.id())
                  : "an earlier row has the %s id %s"
                      .formatted(row.entity().noun(), Texts.quote(row.id())));
      case SKIP -> skips++;
      case UPDATE -> {
        return update(current, version, isCommitted);
      }
    }
    return current;
  }

  /** Two files with an id in common, and no labels, are likelier to be about two kinds of thing. */
  private ElementRow update(ElementRow current, Version version, boolean isCommitted) {
    ElementRow row = version.row();
    for (Field field : List.of(Field.LABEL, Field.SOURCE_ID, Field.TARGET_ID)) {
      if (!Objects.equals(current.get(field), row.get(field))
          && (field != Field.LABEL || !isCommitted || places.namesLabel(version.origin()))) {
        reject(
            version,
            ErrorCode.DUPLICATE_KEY,
            field,
            "the %s %s has %s here, and an update changes only properties"
                .formatted(
                    row.entity().noun(),
                    Texts.quote(row.id()),
                    Texts.quote(String.valueOf(current.get(field)))));
        return current;
      }
    }
    Attributes merged = current.attributes().updatedBy(row.attributes());
    if (merged.keysChangedFrom(current.attributes()).isEmpty()) {
      skips++;
      return current;
    }
    try {
      ElementRow next = stored(current.with(merged));
      updates++;
      return next;
    } catch (DorisGraphException e) {
      reject(version, e.code(), Field.ID, e.detail());
      return current;
    }
  }

  private void reject(Version version, ErrorCode code, Field field, String problem) {
    if (policy.rejects() == null) {
      throw places.refusal(code, version.origin(), field, problem);
    }
    rejections.add(version.origin(), problem);
  }

  private List<Change> nextVolume(Lookahead<Version> versions) {
    List<Change> changes = new ArrayList<>();
    long characters = 0;
    while (versions.hasNext()
        && changes.size() < StageWriter.BATCH_ROWS
        && characters < StageWriter.BATCH_CHARACTERS) {
      ElementRow before = null;
      while (versions.peek().isCommitted()) {
        before = versions.next().row();
        characters += before.attributes().document().length();
      }
      ElementRow row = versions.next().row();
      // Another program may just have removed the element, in which case it stays removed.
      if (before != null) {
        ElementRow after = stored(before.with(row.attributes()));
        characters += after.attributes().document().length();
        changes.add(new Change(row.entity(), row.id(), before, after, Author.UNKNOWN));
      }
    }
    return changes;
  }

  private ElementRow stored(ElementRow row) {
    return row.with(storing.apply(row.entity(), row.id(), row.attributes()));
  }
}
