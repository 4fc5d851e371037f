package io.dorisgraph.standin.sql;

import com.google.common.base.Ascii;
import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The asynchronous materialized views of one database
 * (docs/query-acceleration/materialized-view/async-materialized-view/functions-and-demands.md).
 */
final class MaterializedViews {
  private static final long START_MILLIS = 30;
  private static final long LATE_MILLIS = 300;
  private static final AtomicLong TASK_IDS = new AtomicLong();

  private record View(String query, Set<String> baseTables, Cluster cluster) {}

  private interface Step {
    void run(Connection connection) throws SQLException;
  }

  private final Database database;
  private final Map<String, View> views = new ConcurrentHashMap<>();

  MaterializedViews(Database database) {
    this.database = database;
  }

  /** A deferred view is empty, and can be read all the same. */
  void create(
      Connection connection, String name, String query, Set<String> baseTables, Cluster cluster)
      throws SQLException {
    // fe/.../nereids/trees/plans/commands/info/CreateMTMVInfo.java
    TableShape.require(!query.contains("RANDOM()"), "can not contain nonDeterministic expression");
    TableShape.require(
        !cluster.has(Quirk.VIEW_REFUSES_ASSERT_TRUE)
            || !Ascii.toUpperCase(query).contains("ASSERT_TRUE("),
        "can not contain invalid expression");
    synchronized (database) {
      if (!views.containsKey(name)) {
        Database.run(
            connection,
            "CREATE TABLE %s AS FROM (%s) LIMIT 0".formatted(DuckDbSyntax.quote(name), query));
        Database.run(
            connection,
            "INSERT INTO memory.main.doris_mv_infos VALUES (%s, 'INIT', FALSE)"
                .formatted(key(name)));
        views.put(name, new View(query, baseTables, cluster));
      }
    }
  }

  /** Only submits a task. The rows are read at one moment, and swapped in at a later one. */
  void refresh(Connection connection, String name) throws SQLException {
    View view =
        Optional.ofNullable(views.get(name))
            .orElseThrow(() -> new Refusal("Unknown table '" + name + "'"));
    String task = "'" + TASK_IDS.incrementAndGet() + "'";
    Database.run(
        connection,
        "INSERT INTO memory.main.doris_tasks VALUES (%s, %s, 'PENDING', '')"
            .formatted(task, key(name)));
    later(
        START_MILLIS,
        own -> {
          try {
            attempt(own, name, view, task);
          } catch (SQLException | RuntimeException e) {
            setStatus(
                own,
                task,
                "'FAILED', ErrorMsg = " + DuckDbSyntax.literal(String.valueOf(e.getMessage())));
          }
        });
  }

  void drop(Connection connection, String name) throws SQLException {
    synchronized (database) {
      if (views.remove(name) != null) {
        Database.run(connection, "DROP TABLE " + DuckDbSyntax.quote(name));
        Database.run(
            connection,
            "DELETE FROM memory.main.doris_mv_infos WHERE (Db, Name) = (" + key(name) + ")");
      }
    }
  }

  /** Any write to a base table, in whatever rows, puts a view out of sync. */
  void noteWrite(Connection connection, String table) throws SQLException {
    for (Map.Entry<String, View> entry : views.entrySet()) {
      View view = entry.getValue();
      if (view.baseTables().contains(table) && !view.cluster().has(Quirk.VIEW_SYNC_MISSES_WRITES)) {
        setState(connection, entry.getKey(), "SyncWithBaseTables = FALSE");
      }
    }
  }

  /**
   * The base tables' versions are noted before they are read. The rows come first, then the task's
   * status, then the view's state (fe/.../job/extensions/mtmv/MTMVTask.java, run and onSuccess).
   */
  private void attempt(Connection connection, String name, View view, String task)
      throws SQLException {
    Cluster cluster = view.cluster();
    TableShape.require(!cluster.strikes(Cluster.Mishap.REFRESH_FAILS), "MEM_LIMIT_EXCEEDED");
    long version = database.version(view.baseTables());
    Database.run(connection, "CREATE TEMPORARY TABLE refreshed AS " + view.query());
    Step report =
        own -> {
          setStatus(own, task, "'SUCCESS'");
          synchronized (database) {
            setState(
                own,
                name,
                "State = 'NORMAL', SyncWithBaseTables = "
                    + (version == database.version(view.baseTables())));
          }
        };
    if (cluster.has(Quirk.VIEW_STATE_RUNS_AHEAD)) {
      synchronized (database) {
        Database.run(connection, "DELETE FROM " + DuckDbSyntax.quote(name));
      }
      report.run(connection);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(LATE_MILLIS));
    }
    Optional.ofNullable(cluster.atRefresh.poll()).ifPresent(Runnable::run);
    synchronized (database) {
      Database.run(
          connection,
          "BEGIN; DELETE FROM %1$s; INSERT INTO %1$s FROM refreshed; COMMIT"
              .formatted(DuckDbSyntax.quote(name)));
    }
    if (cluster.has(Quirk.VIEW_STATE_LAGS)) {
      later(LATE_MILLIS, report);
    } else {
      report.run(connection);
    }
  }

  private void later(long millis, Step step) {
    CompletableFuture.delayedExecutor(
            millis, TimeUnit.MILLISECONDS, task -> new Thread(task).start())
        .execute(
            () -> {
              try (Connection own = database.connect()) {
                step.run(own);
              } catch (SQLException e) {
                // The cluster has been closed, and its tasks end with it.
              }
            });
  }

  private static void setStatus(Connection connection, String task, String status)
      throws SQLException {
    Database.run(
        connection,
        "UPDATE memory.main.doris_tasks SET Status = %s WHERE TaskId = %s".formatted(status, task));
  }

  private void setState(Connection connection, String name, String assignments)
      throws SQLException {
    Database.run(
        connection,
        "UPDATE memory.main.doris_mv_infos SET %s WHERE (Db, Name) = (%s)"
            .formatted(assignments, key(name)));
  }

  private String key(String name) {
    return DuckDbSyntax.literal(database.name()) + ", " + DuckDbSyntax.literal(name);
  }
}
