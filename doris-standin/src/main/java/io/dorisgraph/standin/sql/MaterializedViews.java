package io.dorisgraph.standin.sql;

import com.google.common.collect.Maps;
import java.sql.Connection;
import java.sql.SQLException;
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
  private static final AtomicLong TASK_IDS = new AtomicLong();

  private record View(String query, Set<String> baseTables) {}

  private final Database database;
  private final Map<String, View> views = new ConcurrentHashMap<>();

  MaterializedViews(Database database) {
    this.database = database;
  }

  /** A deferred view is empty, and can be read all the same. */
  void create(Connection connection, String name, String query, Set<String> baseTables)
      throws SQLException {
    // fe/.../nereids/trees/plans/commands/info/CreateMTMVInfo.java
    TableShape.require(!query.contains("RANDOM()"), "can not contain nonDeterministic expression");
    synchronized (database) {
      if (!views.containsKey(name)) {
        Database.run(
            connection,
            "CREATE TABLE %s AS FROM (%s) LIMIT 0".formatted(Translator.quote(name), query));
        Database.run(
            connection,
            "INSERT INTO memory.main.doris_mv_infos VALUES (%s, 'INIT', FALSE)"
                .formatted(key(name)));
        views.put(name, new View(query, baseTables));
      }
    }
  }

  /** Only submits a task. The rows are read at one moment, and swapped in at a later one. */
  void refresh(Connection connection, String name, Cluster cluster) throws SQLException {
    View view =
        Optional.ofNullable(views.get(name))
            .orElseThrow(() -> new Refusal("Unknown table '" + name + "'"));
    String task = "'" + TASK_IDS.incrementAndGet() + "'";
    Database.run(
        connection,
        "INSERT INTO memory.main.doris_tasks VALUES (%s, %s, 'PENDING', '')"
            .formatted(task, key(name)));
    CompletableFuture.delayedExecutor(START_MILLIS, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              try (Connection own = database.connect()) {
                Database.run(
                    own,
                    "UPDATE memory.main.doris_tasks SET %s WHERE TaskId = %s"
                        .formatted(attempt(own, name, view, cluster), task));
              } catch (SQLException e) {
                throw new IllegalStateException(e);
              }
            });
  }

  void drop(Connection connection, String name) throws SQLException {
    synchronized (database) {
      if (views.remove(name) != null) {
        Database.run(connection, "DROP TABLE " + Translator.quote(name));
        Database.run(
            connection,
            "DELETE FROM memory.main.doris_mv_infos WHERE (Db, Name) = (" + key(name) + ")");
      }
    }
  }

  /** Any write to a base table, in whatever rows, puts a view out of sync. */
  void noteWrite(Connection connection, String table) throws SQLException {
    for (String name :
        Maps.filterValues(views, view -> view.baseTables().contains(table)).keySet()) {
      setState(connection, name, "SyncWithBaseTables = FALSE");
    }
  }

  /** Gives how the task has ended. */
  private String attempt(Connection connection, String name, View view, Cluster cluster) {
    try {
      TableShape.require(!cluster.strikes(Cluster.Mishap.REFRESH_FAILS), "MEM_LIMIT_EXCEEDED");
      long version = database.version(view.baseTables());
      Database.run(connection, "CREATE TEMPORARY TABLE refreshed AS " + view.query());
      Optional.ofNullable(cluster.atRefresh.poll()).ifPresent(Runnable::run);
      synchronized (database) {
        Database.run(
            connection,
            "BEGIN; DELETE FROM %1$s; INSERT INTO %1$s FROM refreshed; COMMIT"
                .formatted(Translator.quote(name)));
        setState(
            connection,
            name,
            "State = 'NORMAL', SyncWithBaseTables = "
                + (version == database.version(view.baseTables())));
      }
      return "Status = 'SUCCESS'";
    } catch (SQLException | RuntimeException e) {
      return "Status = 'FAILED', ErrorMsg = " + Translator.literal(String.valueOf(e.getMessage()));
    }
  }

  private void setState(Connection connection, String name, String assignments)
      throws SQLException {
    Database.run(
        connection,
        "UPDATE memory.main.doris_mv_infos SET %s WHERE (Db, Name) = (%s)"
            .formatted(assignments, key(name)));
  }

  private String key(String name) {
    return Translator.literal(database.name()) + ", " + Translator.literal(name);
  }
}
