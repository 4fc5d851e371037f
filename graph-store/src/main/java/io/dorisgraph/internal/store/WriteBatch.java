package io.dorisgraph.internal.store;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Bulk;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.sql.plan.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects all that one commit is to do. One without a part is not written. */
public final class WriteBatch {
  /**
   * What the commit means to one world: a row of graph_commit.
   *
   * @param other the world that was forked or merged
   * @param uses what the world's key summary must cover from now on
   */
  record Part(
      String world,
      Action action,
      @Nullable String other,
      @Nullable String user,
      List<Change> changes,
      Set<KeySummary.Use> uses,
      Set<String> topics) {

    static Part of(
        World world,
        Action action,
        @Nullable String other,
        List<Change> changes,
        @Nullable String user) {
      return new Part(
          world.name(),
          action,
          other,
          user,
          changes,
          KeySummary.usesIn(changes),
          Topics.of(changes));
    }
  }

  /** Changes that are too many for the heap. They are read, a volume at a time, by the write. */
  interface ChunkedEdits {
    void forEach(Consumer<Edits> chunk);
  }

  final long number;
  final List<Part> parts = new ArrayList<>();
  final List<Edits> edits = new ArrayList<>();

  /** Those of the edits that have events. */
  final List<Edits> recorded = new ArrayList<>();

  final List<ChunkedEdits> chunkedEdits = new ArrayList<>();
  final List<Bulk> bulks = new ArrayList<>();
  final List<WorldEntry> entries = new ArrayList<>();
  final List<Tag> tags = new ArrayList<>();
  final List<Batch> records = new ArrayList<>();
  final Map<String, Long> positions = new LinkedHashMap<>();
  final List<Runnable> cleanUps = new ArrayList<>();

  /** What {@link OverwriteCheck} must check beside the changes of the parts. */
  final List<Runnable> preconditions = new ArrayList<>();

  WriteBatch(long number) {
    this.number = number;
  }

  public long number() {
    return number;
  }

  /** Changes elements, each with an event. */
  public void change(
      World world,
      Action action,
      @Nullable String other,
      List<Change> changes,
      @Nullable String user) {
    Edits own = new Edits(world, changes);
    edits.add(own);
    recorded.add(own);
    parts.add(Part.of(world, action, other, changes, user));
  }

  /** The same for a {@link CommitRequest#isLarge large} transaction. */
  void changeInChunks(
      World world, List<Change> changes, RowEncoder encoder, @Nullable String user) {
    chunkedEdits.add(
        writer ->
            ChangeChunk.split(changes, encoder)
                .forEachRemaining(chunk -> writer.accept(new Edits(world, chunk.changes()))));
    parts.add(Part.of(world, Action.WRITE, null, changes, user));
  }

  /** Says that the commit gives a world any rows at all, or none, with these keys. */
  public void fill(
      String world, Action action, @Nullable String other, Author author, KeySummary keys) {
    parts.add(
        new Part(world, action, other, author.user(), List.of(), keys.uses(), Set.of(Topics.ALL)));
  }

  /** Says that the commit concerns a world, and leaves its elements as they are. */
  public void concern(String world, Action action, Author author) {
    concern(world, action, author, Set.of());
  }

  /** Takes what the key summary must cover, where rows of other programs become our own. */
  void concern(String world, Action action, Author author, Set<KeySummary.Use> uses) {
    Set<String> topics = Set.of(action == Action.INDEX ? Topics.INDEXES : action.toString());
    parts.add(new Part(world, action, null, author.user(), List.of(), uses, topics));
  }

  /** Changes rows that are no world's, and so have no events. */
  public void add(Edits quiet) {
    edits.add(quiet);
  }

  public void add(Bulk bulk) {
    bulks.add(bulk);
  }

  public void add(WorldEntry entry) {
    entries.add(entry);
  }

  public void add(Tag tag) {
    tags.add(tag);
  }

  public void add(Batch rows) {
    records.add(rows);
  }

  /** Sets one of the {@link Positions}. */
  public void advance(String name, long position) {
    positions.put(name, position);
  }

  /** Has something done before the next commit, on which no answer may depend. */
  public void cleanUp(Runnable work) {
    cleanUps.add(work);
  }

  Map<String, Set<String>> topics() {
    return parts.stream().collect(ImmutableMap.toImmutableMap(Part::world, Part::topics));
  }
}
