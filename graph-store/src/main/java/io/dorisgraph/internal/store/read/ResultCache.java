package io.dorisgraph.internal.store.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.store.cache.SharedReads;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rows of statements that gave few, for as long as their world has had no commit. */
final class ResultCache {
  private static final int ENTRY_BYTES = 1_000;

  /** An open result, and the moment of the {@link ChangeClock} at which it was true. */
  record Rows(Cursor cursor, long moment) {}

  private record Result(Cursor.Whole rows, long moment) {}

  private final ChangeClock clock;
  private final SharedReads shared;
  private final GraphDialect dialect;
  private final long largest;
  private final Cache<Statement, Result> results;

  ResultCache(ChangeClock clock, SharedReads shared, GraphDialect dialect, long bytes) {
    this.shared = shared;
    this.dialect = dialect;
    this.clock = clock;
    this.largest = bytes / 100;
    this.results =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .executor(Runnable::run)
            .weigher(ResultCache::weigh)
            .build();
  }

  Rows read(
      Statement statement,
      SharedReads.Kind kind,
      ChangeClock.Request request,
      Function<Statement, Rows> engine) {
    Result held = results.getIfPresent(statement);
    if (held != null && clock.isWorldUnchanged(statement.world(), held.moment(), request)) {
      return new Rows(held.rows().replay(statement.sql()), held.moment());
    }
    Rows read =
        largest == 0 ? engine.apply(statement) : readShared(statement, kind, request, engine);
    read.cursor()
        .whole()
        .map(rows -> new Result(rows, read.moment()))
        .filter(result -> weigh(statement, result) <= largest)
        .ifPresentOrElse(
            result -> results.put(statement, result), () -> results.invalidate(statement));
    return read;
  }

  private Rows readShared(
      Statement statement,
      SharedReads.Kind kind,
      ChangeClock.Request request,
      Function<Statement, Rows> engine) {
    // A view is refreshed without a commit, so no version tells whether its rows were fresh.
    SharedReads.Region region =
        statement.views().isEmpty()
            ? shared.open(kind, statement.world(), request).orElse(null)
            : null;
    if (region == null) {
      return engine.apply(statement);
    }
    String sql = statement.sql();
    Cursor.Whole held =
        region
            .get(List.of(sql), json -> Cursor.Whole.ofJson(json, statement.outputs(), dialect))
            .get(sql);
    if (held != null) {
      return new Rows(held.replay(sql), region.moment());
    }
    Rows read = engine.apply(statement);
    read.cursor()
        .whole()
        .ifPresent(rows -> region.put(Map.of(sql, rows.toJson(statement.outputs()))));
    return read;
  }

  private static int weigh(Statement statement, Result result) {
    return Ints.saturatedCast(ENTRY_BYTES + 2L * statement.sql().length() + result.rows().bytes());
  }
}
