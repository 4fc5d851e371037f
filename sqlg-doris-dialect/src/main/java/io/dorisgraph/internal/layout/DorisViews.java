package io.dorisgraph.internal.layout;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.engine.DorisCluster;
import io.dorisgraph.internal.engine.Engine;
import io.dorisgraph.internal.engine.Row;
import io.dorisgraph.internal.plan.Column;
import io.dorisgraph.internal.row.SqlType;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/**
 * Views as asynchronous materialized views. Doris never refreshes one on its own, since it could
 * not say which commits the rows cover, and never reads one that a statement does not name.
 */
final class DorisViews implements ViewTables {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration TASK_PATIENCE = Duration.ofMinutes(1);
  private static final Column NAME = new Column("name", SqlType.TEXT);
  private static final Column STATUS = new Column("status", SqlType.TEXT);
  private static final Column ERROR = new Column("error", SqlType.TEXT);
  private static final Column IN_SYNC = new Column("in_sync", SqlType.BOOLEAN);

  private final Engine engine;
  private final Format format;
  private final String database;

  DorisViews(DorisCluster cluster, Format format) {
    this.engine = cluster.engine();
    this.format = format;
    this.database = engine.dialect().textLiteral(cluster.url().database());
  }

  @Override
  public void build(String table, String query, boolean exists) {
    if (!exists) {
      engine.execute(
          """
        CREATE MATERIALIZED VIEW IF NOT EXISTS %s
        BUILD DEFERRED REFRESH COMPLETE ON MANUAL
        DISTRIBUTED BY HASH (source_id) BUCKETS %s
        PROPERTIES ("replication_num" = "%s", "use_for_rewrite" = "false")
        AS %s"""
              .formatted(table, format.buckets(), format.replicas(), query));
    }
    Set<String> earlier = tasks(table).keySet();
    engine.execute("REFRESH MATERIALIZED VIEW " + table + " COMPLETE");
    Stopwatch waiting = Stopwatch.createStarted();
    // Any task that began after the list was read will do, whoever asked for it.
    while (!isDone(Maps.filterKeys(tasks(table), id -> !earlier.contains(id)).values(), waiting)) {
      try {
        Thread.sleep(POLL.toMillis());
      } catch (InterruptedException e) {
        throw new TraversalInterruptedException();
      }
    }
  }

  @Override
  public void drop(String table) {
    engine.execute("DROP MATERIALIZED VIEW IF EXISTS " + table);
  }

  @Override
  public Map<String, Boolean> list() {
    String sql =
        "SELECT Name, State, SyncWithBaseTables FROM mv_infos('database' = " + database + ")";
    return engine.query(sql, List.of(NAME, STATUS, IN_SYNC)).toList().stream()
        .filter(row -> row.text(NAME).matches(PREFIX + "\\w+"))
        .collect(
            Collectors.toMap(
                row -> row.text(NAME),
                row -> row.text(STATUS).equals("NORMAL") && row.holds(IN_SYNC)));
  }

  private Map<String, Row> tasks(String table) {
    String sql =
        "SELECT TaskId, Status, ErrorMsg FROM tasks('type' = 'mv') WHERE MvDatabaseName = %s AND MvName = '%s'"
            .formatted(database, table);
    return Maps.uniqueIndex(
        engine.query(sql, List.of(NAME, STATUS, ERROR)).toList(), row -> row.text(NAME));
  }

  private static boolean isDone(Collection<Row> tasks, Stopwatch waiting) {
    Set<String> states = tasks.stream().map(task -> task.text(STATUS)).collect(Collectors.toSet());
    if (states.contains("SUCCESS")) {
      return true;
    } else if (states.contains("PENDING")
        || states.contains("RUNNING")
        || (tasks.isEmpty() && waiting.elapsed().compareTo(TASK_PATIENCE) < 0)) {
      return false;
    }
    throw new DorisGraphException(
        ErrorCode.ENGINE_ERROR,
        "Doris did not refresh the view: "
            + tasks.stream()
                .findFirst()
                .map(task -> task.text(STATUS) + " " + Objects.toString(task.get(ERROR), ""))
                .orElse("it started no task"));
  }
}
