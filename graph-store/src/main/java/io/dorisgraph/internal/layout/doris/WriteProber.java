package io.dorisgraph.internal.layout.doris;

import static io.dorisgraph.internal.layout.doris.WriteAbility.ALL_OR_NOTHING;
import static io.dorisgraph.internal.layout.doris.WriteAbility.DELETES;
import static io.dorisgraph.internal.layout.doris.WriteAbility.DELETE_MARKERS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.EMPTY_STRINGS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.JSON_CASTS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.JSON_OBJECTS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.LABELS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.ROW_COUNTS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.TARGET_JOINS;
import static io.dorisgraph.internal.layout.doris.WriteAbility.TRANSACTIONS;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Fault;
import io.dorisgraph.internal.sql.connection.Update;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Tries each {@link WriteAbility} on {@link WriteProbeRows scratch rows}. It rolls one transaction
 * back and commits another, and looks at what each has left.
 */
final class WriteProber {
  private static final ImmutableSet<WriteAbility> OF_TRANSACTIONS =
      ImmutableSet.of(TRANSACTIONS, ALL_OR_NOTHING, LABELS, DELETE_MARKERS, TARGET_JOINS, DELETES);

  /**
   * What a probe has found.
   *
   * @param failures what was seen in place of each ability that is lacking
   */
  record Outcome(Map<WriteAbility, String> failures) {
    boolean has(WriteAbility ability) {
      return !failures.containsKey(ability);
    }

    Map<WriteAbility, Boolean> results() {
      return Maps.toMap(List.of(WriteAbility.values()), this::has);
    }

    void requireEssentials() {
      Stream.of(WriteAbility.values()).filter(WriteAbility::isEssential).forEach(this::require);
    }

    void require(WriteAbility ability) {
      if (!has(ability)) {
        throw new DorisGraphException(
            ErrorCode.READ_ONLY,
            "a trial on this Doris has not shown that %s (%s), so %s; use a shared-nothing cluster of Doris 3.0 or later"
                .formatted(ability.behaviour(), failures.get(ability), ability.otherwise()));
      }
    }
  }

  private final Engine engine;
  private final WriteProbeRows rows;
  private final Map<WriteAbility, String> failures = new EnumMap<>(WriteAbility.class);

  /** How many statements of the current transaction have succeeded. */
  private int done;

  private WriteProber(Engine engine, WriteProbeRows rows) {
    this.engine = engine;
    this.rows = rows;
  }

  /** An INSERT can fail silently, so a result that would refuse writes must occur twice. */
  static Outcome run(Engine engine) {
    Outcome first = runPatiently(engine);
    return Set.of(JSON_CASTS).containsAll(first.failures().keySet()) ? first : runPatiently(engine);
  }

  private static Outcome runPatiently(Engine engine) {
    Supplier<Backoff> backoff = Suppliers.memoize(engine::backoff);
    while (true) {
      try (WriteProbeRows rows = new WriteProbeRows(engine)) {
        WriteProber probe = new WriteProber(engine, rows);
        probe.tryDocuments();
        probe.tryTransactions();
        return new Outcome(probe.failures);
      } catch (DorisGraphException e) {
        if (!Fault.of(e).isPassing() || !backoff.get().pauseUnlessCancelled()) {
          throw e;
        }
      }
    }
  }

  private void tryDocuments() {
    Optional<String> damage = seed(true);
    damage.ifPresent(seen -> failures.put(JSON_CASTS, seen));
    if (damage.isPresent()) {
      seed(false).ifPresent(seen -> failures.put(JSON_OBJECTS, seen));
    }
  }

  /** Inserts the rows that the transaction works on, and says how their JSON came back wrong. */
  private Optional<String> seed(boolean cast) {
    try {
      long count = engine.execute(rows.seed(cast));
      checkCount(count, WriteProbeRows.SEEDS.size());
      WriteProbeRows.State state = has(ROW_COUNTS) ? rows.awaitSeeds(cast) : rows.read();
      if (!state.keepsText()) {
        return Optional.of("a document with quotes and backslashes came back changed, or unparsed");
      }
      expect(EMPTY_STRINGS, state.keepsEmptyText(), "it came back missing");
      return Optional.empty();
    } catch (DorisGraphException e) {
      return Optional.of(refusal(e));
    }
  }

  private void tryTransactions() {
    try {
      engine.executeAndRollBack("BEGIN", List.of(counted(rows.addEdge("undone"), 1)));
    } catch (DorisGraphException e) {
      String seen = refusal(e);
      OF_TRANSACTIONS.forEach(ability -> failures.put(ability, seen));
      return;
    }
    if (!commit()) {
      return;
    }
    WriteProbeRows.State state = rows.awaitCommit();
    expect(
        ALL_OR_NOTHING,
        state.has("added") && !state.has("undone"),
        "a row was missing after COMMIT, or there after ROLLBACK");
    expect(DELETE_MARKERS, !state.has("marked"), "the row stayed");
    expect(TARGET_JOINS, state.isJoined(), "the join found no row");
    expect(DELETES, !state.has("deleted"), "the row stayed");
  }

  /** Returns false if Doris has refused the transaction, even without its DELETE. */
  private boolean commit() {
    List<Update> script = new ArrayList<>();
    if (has(DELETES)) {
      script.add(new Update(rows.delete(), count -> done++));
    }
    script.add(counted(rows.addEdge("added"), 1));
    script.add(counted(rows.joinAndMark(), 2));
    done = 0;
    try {
      engine.executeAtomically(rows.begin(), script, this::lookFromOutside);
      return true;
    } catch (DorisGraphException e) {
      if (Fault.of(e) == Fault.NOT_YET_VISIBLE && done == script.size()) {
        return true;
      }
      String seen = refusal(e);
      if (done == 0 && has(DELETES)) {
        failures.put(DELETES, seen);
        return commit();
      }
      (done == script.size() - 1 ? Set.of(DELETE_MARKERS, TARGET_JOINS) : OF_TRANSACTIONS)
          .forEach(ability -> failures.put(ability, seen));
      return false;
    }
  }

  private void lookFromOutside() {
    expect(ALL_OR_NOTHING, !rows.read().showsCommit(), "a change could be read before COMMIT");
    try {
      engine.executeAndRollBack(rows.begin(), List.of(Update.uncounted(rows.addEdge("rival"))));
      failures.put(LABELS, "a second transaction got it");
    } catch (DorisGraphException e) {
      if (Fault.of(e) != Fault.LABEL_USED) {
        failures.put(LABELS, refusal(e));
      }
    }
  }

  private Update counted(String sql, long expected) {
    return new Update(
        sql,
        count -> {
          done++;
          checkCount(count, expected);
        });
  }

  private void checkCount(long count, long expected) {
    expect(ROW_COUNTS, count == expected, "it reported " + count + " for " + expected);
  }

  private void expect(WriteAbility ability, boolean holds, String otherwise) {
    if (!holds) {
      failures.putIfAbsent(ability, otherwise);
    }
  }

  private boolean has(WriteAbility ability) {
    return !failures.containsKey(ability);
  }

  /** A lost connection or a missing privilege says nothing about the server, and ends the probe. */
  private static String refusal(DorisGraphException failure) {
    if (failure.code() != ErrorCode.ENGINE_ERROR) {
      throw failure;
    }
    return "Doris says: " + failure.detail();
  }
}
