package io.dorisgraph.internal.sqlg;

import com.google.common.collect.ImmutableSet;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.umlg.sqlg.sql.dialect.SqlDialect;
import org.umlg.sqlg.structure.SqlgDataSource;

/**
 * Gives Sqlg the database's connections, on which every statement is rewritten and none is a
 * transaction.
 */
public record RewritingDataSource(ReadOnlyDatabase database, StatementRewriter rewriter)
    implements SqlgDataSource {
  private static final ImmutableSet<String> TAKE_SQL =
      ImmutableSet.of("prepareStatement", "execute", "executeQuery", "executeUpdate", "addBatch");

  /** Doris allows no SELECT in a transaction, and there is nothing to commit. */
  private static final ImmutableSet<String> IGNORED =
      ImmutableSet.of("setAutoCommit", "commit", "rollback");

  @Override
  public DataSource getDatasource() {
    return wrap(DataSource.class, database.engine().pool());
  }

  @Override
  public SqlDialect getDialect() {
    return database.engine().dialect();
  }

  @Override
  public String getPoolStatsAsJson() {
    return "[]";
  }

  @Override
  public void close() {
    database.close();
  }

  private <T> T wrap(Class<T> type, T target) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) ->
            IGNORED.contains(method.getName()) ? null : forward(target, method, arguments));
  }

  private @Nullable Object forward(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (TAKE_SQL.contains(method.getName()) && arguments != null) {
      arguments[0] = rewriter.rewrite((String) arguments[0]);
    }
    try {
      // Sqlg asks for cursor options that DuckDB's driver refuses, though they are its defaults.
      Object result =
          target instanceof Connection connection
                  && arguments != null
                  && method.getName().equals("prepareStatement")
              ? connection.prepareStatement((String) arguments[0])
              : method.invoke(target, arguments);
      return switch (method.getName()) {
        case "getConnection" -> wrap(Connection.class, (Connection) result);
        case "createStatement" -> wrap(Statement.class, (Statement) result);
        default -> result;
      };
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
