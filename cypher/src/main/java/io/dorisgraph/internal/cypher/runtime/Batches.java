package io.dorisgraph.internal.cypher.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes rows in batches, for operators that send one statement for many rows. */
final class Batches {
  static final int SIZE = 1_000;

  private final Run run;
  private final Rows input;
  private List<@Nullable Object[]> batch = List.of();
  private boolean hasEnded;

  private Batches(Run run, Rows input) {
    this.run = run;
    this.input = input;
  }

  /** For each batch, the rows that the source gives for it. */
  static Rows flatMap(Run run, Rows input, Function<List<@Nullable Object[]>, Rows> source) {
    Batches batches = new Batches(run, input);
    Rows each = batches::next;
    return each.flatMap(() -> source.apply(batches.batch));
  }

  /** The same rows, each with its index in a slot. */
  static Rows numbered(Run run, List<@Nullable Object[]> rows, int slot) {
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i)[slot] = i;
    }
    return Rows.of(run, rows);
  }

  private boolean next() {
    // The operators before this one expect the row as they have left it.
    if (!batch.isEmpty()) {
      run.load(batch.get(batch.size() - 1));
    }
    batch = new ArrayList<>();
    while (!hasEnded && batch.size() < SIZE) {
      hasEnded = !input.next();
      if (!hasEnded) {
        batch.add(run.row.clone());
      }
    }
    return !batch.isEmpty();
  }
}
