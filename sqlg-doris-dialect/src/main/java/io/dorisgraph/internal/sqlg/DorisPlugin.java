package io.dorisgraph.internal.sqlg;

import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.umlg.sqlg.SqlgPlugin;
import org.umlg.sqlg.sql.dialect.SqlDialect;

/**
 * Tells Sqlg about {@code jdbc:doris:} URLs. MySQL's own plugin would take any {@code jdbc:mysql:}
 * one.
 */
public final class DorisPlugin implements SqlgPlugin {
  @Override
  public @Nullable String getDriverFor(String url) {
    // Sqlg asks again with the URL that manageJdbcUrl has given.
    return url.startsWith(DorisUrl.PREFIX)
            || (url.startsWith("jdbc:mysql:")
                && url.contains(DorisUrl.SESSION)
                && url.contains("useLocalSessionState=true"))
        ? "com.mysql.cj.jdbc.Driver"
        : null;
  }

  @Override
  public String manageJdbcUrl(String url) {
    return url.startsWith(DorisUrl.PREFIX) ? DorisUrl.parse(url).forOtherPools() : url;
  }

  /** Doris calls itself MySQL 5.7.99. */
  @Override
  public boolean canWorkWith(DatabaseMetaData metadata) throws SQLException {
    return metadata.getDatabaseProductVersion().equals("5.7.99");
  }

  @Override
  public SqlDialect instantiateDialect() {
    return new DorisDialect();
  }
}
