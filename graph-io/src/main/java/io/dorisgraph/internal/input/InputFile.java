package io.dorisgraph.internal.input;

import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.load.SetKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A file whose format is known. Each reading gives the same entries, in the same order. */
public interface InputFile {
  /** What is known of a file's elements before they are read. */
  enum Holds {
    /** Vertices, and perhaps edges too. */
    VERTICES,
    /** Edges, in a format that lists the vertices in other files. */
    EDGES,
    /** Edges under plain names, which often are all that there is of a graph. */
    EDGE_LIST
  }

  Path path();

  /** The name of its format. */
  String format();

  /**
   * Streams the entries. A mistake that leaves the rest of the file unreadable is thrown here, and
   * one that concerns a single entry, by that entry.
   *
   * @param progress hears of each few bytes that have been read
   */
  void read(Consumer<RawRecord> action, LongConsumer progress);

  /** Names the column that gives a field, if the format has columns. */
  default Optional<String> column(Field field) {
    return Optional.empty();
  }

  /** A file that seems to hold edges may still turn out to have rows of vertices among them. */
  default Holds holds() {
    return Holds.VERTICES;
  }

  default SetKeys setKeys() {
    return SetKeys.NONE;
  }

  /** What a user should know about how the file is read. */
  default List<String> notices() {
    return List.of();
  }
}
