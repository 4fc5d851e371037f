package io.dorisgraph.internal.sql.connection.doris;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.dialect.Ability;
import io.dorisgraph.internal.sql.dialect.DorisAbilities;
import io.dorisgraph.internal.value.Texts;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * The builds of Doris that a graph has met. The probes hold for one build, and a cluster may be
 * upgraded while the graph is open. So a front end of another build is probed before a statement
 * goes to it.
 */
final class Builds {
  private final DorisUrl url;
  private final DorisAbilities inUse;

  private final Set<DorisVersion> admitted = new HashSet<>();
  private volatile DorisVersion latest;

  /** Probes the build that the graph opens on. */
  Builds(DorisUrl url, Statement statement) throws SQLException {
    this.url = url;
    this.latest = version(statement, url);
    this.inUse = Prober.probe(statement, url, latest);
    admitted.add(latest);
  }

  /** That of the newest connection. */
  DorisVersion latest() {
    return latest;
  }

  DorisAbilities abilities() {
    return inUse;
  }

  /** Refuses a new connection if its build lacks something that the graph's SQL rests on. */
  synchronized void admit(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      DorisVersion version = version(statement, url);
      if (!admitted.contains(version)) {
        Optional<String> obstacle = obstacle(Prober.probe(statement, url, version));
        if (obstacle.isPresent()) {
          throw new SQLException(
              "Doris has become %s since the graph was opened, and %s; open the graph again"
                  .formatted(version, obstacle.get()));
        }
        admitted.add(version);
      }
      latest = version;
    } catch (DorisGraphException e) {
      throw new SQLException(e.detail(), e);
    }
  }

  private Optional<String> obstacle(DorisAbilities found) {
    if (inUse.has(Ability.VARIANT_TYPES) && !found.typeNames().equals(inUse.typeNames())) {
      return Optional.of("VARIANT_TYPE gives other names");
    }
    return found.missing().keySet().stream()
        .filter(inUse::has)
        .findFirst()
        .map(found::describeLack);
  }

  private static DorisVersion version(Statement statement, DorisUrl url) throws SQLException {
    try (ResultSet rows = statement.executeQuery("SELECT @@version_comment")) {
      String comment = rows.next() ? rows.getString(1) : "";
      DorisVersion version =
          DorisVersion.of(comment)
              .orElseThrow(
                  () ->
                      new DorisGraphException(
                          ErrorCode.ENGINE_UNAVAILABLE,
                          DorisCluster.notDoris(url) + " (it says " + Texts.quote(comment) + ")"));
      if (!version.isAtLeast(2, 1, 0)) {
        throw new DorisGraphException(
            ErrorCode.ENGINE_UNAVAILABLE,
            "Doris " + version + " has no VARIANT type; upgrade it to 3.0 or later");
      }
      return version;
    }
  }
}
