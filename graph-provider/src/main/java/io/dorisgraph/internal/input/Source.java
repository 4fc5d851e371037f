package io.dorisgraph.internal.input;

import io.dorisgraph.internal.row.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A file whose format is known. Each reading gives the same entries, in the same order. */
public interface Source {
  Path path();

  /** The name of its format. */
  String format();

  /**
   * Streams the entries. A mistake that leaves the rest of the file unreadable is thrown here, and
   * one that concerns a single entry, by that entry.
   *
   * @param progress hears of each few bytes that have been read
   */
  void read(Consumer<Entry> action, LongConsumer progress);

  /** Names the column that gives a field, if the format has columns. */
  default Optional<String> column(Field field) {
    return Optional.empty();
  }

  /** What a user should know about how the file is read. */
  default List<String> notices() {
    return List.of();
  }
}
