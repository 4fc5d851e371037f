package io.dorisgraph.internal.layout.doris;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;

/** Looks for the databases of a Doris cluster, and makes new ones. */
public final class DorisDatabases implements AutoCloseable {
  /** The database to connect to meanwhile, which Doris lets every user read. */
  public static final String OPEN_TO_ALL = "mysql";

  private final DorisCluster cluster;

  public DorisDatabases(DorisUrl url, String password) {
    this.cluster = DorisCluster.connect(url, password);
  }

  /** Whether the database is there, with the table of vertices. */
  public boolean hasGraph(String database) {
    Engine engine = cluster.engine();
    String sql =
        "SELECT table_name FROM information_schema.columns WHERE table_schema = %s AND table_name = '%s' LIMIT 1"
            .formatted(engine.dialect().textLiteral(database), Entity.VERTEX.table());
    return !engine.query(sql, List.of(new Column("table_name", SqlType.TEXT))).toList().isEmpty();
  }

  public void create(String database) {
    cluster
        .engine()
        .execute(
            "CREATE DATABASE IF NOT EXISTS "
                + cluster.engine().dialect().maybeWrapInQoutes(database));
  }

  @Override
  public void close() {
    cluster.close();
  }
}
