package io.dorisgraph.internal.postgres;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.adapter.ProjectName;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Keeps a database, its project and its worlds where the rest of a platform can list them. */
final class Registry {
  private final Postgres postgres;
  private final Store store;
  private final String database;
  private final Optional<ProjectName> project;
  private volatile List<WorldEntry> followed = List.of();

  Registry(Postgres postgres, Store store, Optional<ProjectName> project) {
    this.postgres = postgres;
    this.store = store;
    this.database = DatabaseIdentity.of(store.tables()).name();
    this.project = project;
    postgres.inTransaction(
        handle ->
            handle
                .createUpdate(
                    """
                    INSERT INTO databases (id, project_id, last_commit, opened_at) VALUES (:id, :project, 0, now())
                    ON CONFLICT (id) DO UPDATE
                    SET project_id = COALESCE(excluded.project_id, databases.project_id), opened_at = now()""")
                .bind("id", database)
                .bind("project", project.map(named -> register(handle, named)).orElse(null))
                .execute());
    follow();
  }

  /** Copies what this process knows of the worlds, if that has changed. Later knowledge stays. */
  void follow() {
    long known = store.lastCommit();
    List<WorldEntry> worlds = store.worlds().listed();
    if (worlds.equals(followed)) {
      return;
    }
    postgres.inTransaction(
        handle -> {
          if (handle.execute(
                  "UPDATE databases SET worlds_commit = ? WHERE id = ? AND worlds_commit <= ?",
                  known,
                  database,
                  known)
              > 0) {
            worlds.forEach(world -> put(handle, world));
            // A world that other programs have made is there only because it has been described.
            handle
                .createUpdate(
                    "DELETE FROM worlds WHERE database_id = ? AND born_commit > 0 AND born_commit <= ? AND born_commit <> ALL (?)")
                .bind(0, database)
                .bind(1, known)
                .bindArray(2, Long.class, Lists.transform(worlds, WorldEntry::born))
                .execute();
          }
          return worlds;
        });
    followed = worlds;
  }

  void describe(WorldEntry world, String description) {
    postgres.inTransaction(
        handle -> {
          put(handle, world);
          return handle.execute(
              "UPDATE worlds SET description = ? WHERE database_id = ? AND name = ? AND born_commit = ?",
              description,
              database,
              name(world.name()),
              world.born());
        });
  }

  /** A copy of a database shows the original's until it is given its own. */
  String description(WorldEntry world) {
    return postgres.use(
        handle ->
            handle
                .select(
                    "SELECT description FROM worlds WHERE database_id IN (?, ?) AND name = ? AND born_commit = ? AND description IS NOT NULL ORDER BY length(database_id) DESC LIMIT 1",
                    database,
                    store.tables().format().databaseId(),
                    name(world.name()),
                    world.born())
                .mapTo(String.class)
                .findOne()
                .orElse(""));
  }

  /** Those of this graph's tenant, each with the worlds of the database that was opened last. */
  List<Map<String, Object>> projects() {
    String tenant =
        project
            .orElseThrow(
                () ->
                    new DorisGraphException(
                        ErrorCode.INVALID_ARGUMENT,
                        "this graph belongs to no tenant; give it the setting 'project'"))
            .tenant();
    return postgres.use(
        handle ->
            handle
                .select(
                    """
                    SELECT tenant, organization, p.name,
                           ARRAY(SELECT w.name FROM worlds w WHERE w.database_id = d.id ORDER BY w.name) AS worlds
                    FROM projects p
                    LEFT JOIN LATERAL (SELECT id FROM databases WHERE project_id = p.id ORDER BY opened_at DESC LIMIT 1) d ON true
                    WHERE tenant = ? ORDER BY organization, p.name""",
                    name(tenant))
                .<Map<String, Object>>map(
                    (row, context) ->
                        new LinkedHashMap<>(
                            ImmutableMap.of(
                                "tenant", row.getString("tenant"),
                                "organization", row.getString("organization"),
                                "project", row.getString("name"),
                                "worlds",
                                    Lists.newArrayList(
                                        (String[]) row.getArray("worlds").getArray()))))
                .list());
  }

  private void put(Handle handle, WorldEntry world) {
    handle
        .createUpdate(
            """
            INSERT INTO worlds (database_id, name, born_commit, commit_no, parent, fork_commit) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (database_id, name, born_commit) DO UPDATE
            SET commit_no = excluded.commit_no, parent = excluded.parent, fork_commit = excluded.fork_commit
            WHERE worlds.commit_no < excluded.commit_no""")
        .bind(0, database)
        .bind(1, name(world.name()))
        .bind(2, world.born())
        .bind(3, world.commit())
        .bind(4, world.parent() == null ? null : name(world.parent()))
        .bind(5, world.parent() == null ? null : Long.valueOf(world.forkPoint()))
        .execute();
  }

  private static long register(Handle handle, ProjectName project) {
    handle.execute(
        "INSERT INTO tenants (name) VALUES (?) ON CONFLICT DO NOTHING", name(project.tenant()));
    return handle
        .select(
            """
            INSERT INTO projects (tenant, organization, name) VALUES (?, ?, ?)
            ON CONFLICT (tenant, organization, name) DO UPDATE SET name = excluded.name RETURNING id""",
            name(project.tenant()),
            name(project.organization()),
            name(project.name()))
        .mapTo(Long.class)
        .one();
  }

  /** No text in PostgreSQL holds a NUL. */
  private static String name(String text) {
    return text.replace("\0", "\\0");
  }
}
