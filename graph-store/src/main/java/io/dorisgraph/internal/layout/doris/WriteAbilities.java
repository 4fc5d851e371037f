package io.dorisgraph.internal.layout.doris;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisVersion;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Which {@link WriteAbility write abilities} the server has. The results of the probes are stored
 * in graph_position under the server's build, and are read at the first write.
 */
final class WriteAbilities {
  /** A passing fault may have spoilt a probe, so no write is refused on an older one than this. */
  private static final Duration REFUSAL_LIFE = Duration.ofMinutes(1);

  private static final Column NAME = new Column("position_name", SqlType.TEXT);
  private static final Column VALUE = new Column("position_value", SqlType.INTEGER);
  private static final ImmutableList<WriteAbility> ESSENTIALS =
      Stream.of(WriteAbility.values()).filter(WriteAbility::isEssential).collect(toImmutableList());

  private final DorisCluster cluster;
  private final GraphDialect dialect;
  private final Lock lock = new ReentrantLock();

  private volatile Map<WriteAbility, Boolean> known = Map.of();
  private volatile DorisVersion knownFor;
  private WriteProber.@Nullable Outcome lastProbe;
  private Instant triedAt = Instant.MIN;

  WriteAbilities(DorisCluster cluster) {
    this.cluster = cluster;
    this.dialect = cluster.engine().dialect();
    this.knownFor = cluster.version();
  }

  /** Those that the database holds for this build. */
  Map<WriteAbility, Boolean> read() {
    String folder = folder(cluster.version());
    Map<String, WriteAbility> byName =
        Maps.uniqueIndex(List.of(WriteAbility.values()), ability -> folder + ability);
    String sql =
        "SELECT position_name, position_value FROM graph_position WHERE position_name IN (%s)"
            .formatted(
                String.join(", ", byName.keySet().stream().map(dialect::textLiteral).toList()));
    Map<WriteAbility, Boolean> results = new EnumMap<>(WriteAbility.class);
    for (Row row : cluster.engine().query(sql, List.of(NAME, VALUE)).toList()) {
      results.put(requireNonNull(byName.get(row.text(NAME))), row.integer(VALUE) == 1);
    }
    return results;
  }

  WriteProber.Outcome probeAgain() {
    return alone(() -> keep(cluster.version(), WriteProber.run(cluster.engine())));
  }

  /** Results that do not arrive are only tried again, so the row count is not looked at. */
  @CanIgnoreReturnValue
  WriteProber.Outcome keep(DorisVersion triedOn, WriteProber.Outcome outcome) {
    String folder = folder(triedOn);
    List<List<String>> rows =
        outcome.results().entrySet().stream()
            .map(
                each ->
                    List.of(
                        dialect.textLiteral(folder + each.getKey()), each.getValue() ? "1" : "0"))
            .toList();
    cluster
        .engine()
        .execute(
            "INSERT INTO graph_position (position_name, position_value) "
                + dialect.constants(List.of(NAME.name(), VALUE.name()), rows));
    known = outcome.results();
    lastProbe = outcome;
    triedAt = Instant.now();
    return outcome;
  }

  /** For a choice between two ways, both of which write. */
  boolean has(WriteAbility ability) {
    Map<WriteAbility, Boolean> results = known;
    if (results.isEmpty() || !knownFor.equals(cluster.version())) {
      results = alone(this::learn);
    }
    return results.getOrDefault(ability, false);
  }

  void requireEssentials() {
    ESSENTIALS.forEach(this::require);
  }

  void require(WriteAbility ability) {
    if (!has(ability)) {
      recentProbe().require(ability);
    }
  }

  /** For a refusal, which only a recent probe justifies. */
  boolean lacks(WriteAbility ability) {
    return !has(ability) && !recentProbe().has(ability);
  }

  private static String folder(DorisVersion version) {
    return "abilities/" + Hashing.sha256().hashUnencodedChars(version.comment()) + "/";
  }

  private Map<WriteAbility, Boolean> learn() {
    DorisVersion version = cluster.version();
    if (!knownFor.equals(version)) {
      known = Map.of();
      lastProbe = null;
      knownFor = version;
    }
    if (known.isEmpty()) {
      Map<WriteAbility, Boolean> kept = read();
      known = kept.size() == WriteAbility.values().length ? kept : probeAgain().results();
    }
    return known;
  }

  private WriteProber.Outcome recentProbe() {
    return alone(
        () ->
            lastProbe != null && triedAt.isAfter(Instant.now().minus(REFUSAL_LIFE))
                ? lastProbe
                : probeAgain());
  }

  /** A request that waits here for another request's probe can be cancelled, and can time out. */
  private <T> T alone(Supplier<T> work) {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      throw new TraversalInterruptedException();
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
