package io.dorisgraph.internal.check;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.worlds.ScratchNames;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The worlds of one run. They have a lease: a position with the root's name and the time of its
 * last renewal, which is written before them and removed after them. Only a world with a lease that
 * has run out is ever dropped by another run.
 */
final class ScratchWorlds {
  static final Duration LEASE = Duration.ofMinutes(10);

  private static final Logger LOG = LoggerFactory.getLogger(ScratchWorlds.class);
  private static final Duration RENEWAL = Duration.ofMinutes(1);
  private static final SecureRandom RANDOM = new SecureRandom();

  /** How many other runs had left their worlds, and how many may still be using theirs. */
  record Others(int removed, int spared) {}

  private final DorisGraph graph;
  private final Store store;
  private final ScratchNames names = ScratchNames.of(RANDOM.nextLong());
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-lease").build());

  ScratchWorlds(DorisGraph graph) {
    this.graph = graph;
    this.store = Database.of(graph).store();
  }

  /**
   * Refuses a user who could make a table but not remove it. Doris checks the privilege before it
   * looks for the table (fe/.../nereids/trees/plans/commands/DropTableCommand.java).
   */
  static void checkMayDropTables(Store store) {
    if (store.has(EngineFeature.PRIVILEGES)) {
      store.tables().engine().execute("DROP TABLE IF EXISTS dorisgraph_check_no_such_table");
    }
  }

  ScratchNames names() {
    return names;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  void create() {
    writeLease();
    renewer.scheduleWithFixedDelay(
        this::renew, RENEWAL.toSeconds(), RENEWAL.toSeconds(), TimeUnit.SECONDS);
    DorisServices.createWorld(names.root()).on(graph.traversal()).iterate();
  }

  /** Gives false if nothing had been written. */
  boolean remove() {
    renewer.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(renewer);
    Map<String, Long> lease =
        store.tables().whyReadOnly().isPresent()
            ? Map.of()
            : store.positions().of(List.of(names.root()));
    if (lease.isEmpty()) {
      return false;
    }
    for (String world : List.of(names.fork(), names.root())) {
      if (exists(world)) {
        DorisServices.dropWorld(world).on(graph.traversal()).iterate();
      }
    }
    store.positions().remove(lease);
    return true;
  }

  Others removeAbandoned() {
    int removed = 0;
    int spared = 0;
    for (Map.Entry<String, Long> lease : store.positions().under(ScratchNames.FOLDER).entrySet()) {
      Instant end = Instant.ofEpochMilli(lease.getValue()).plus(LEASE);
      // A data folder is open in one process only, so no other run can be using it.
      if (store.has(EngineFeature.MULTI_PROCESS) && end.isAfter(Instant.now())) {
        spared++;
      } else {
        ScratchNames left = new ScratchNames(lease.getKey());
        erase(left.fork());
        erase(left.root());
        store.positions().remove(Map.ofEntries(lease));
        removed++;
      }
    }
    return new Others(removed, spared);
  }

  /** A kill within a drop may have left views or events. Only another drop removes those. */
  private void erase(String world) {
    if (!exists(world)) {
      DorisServices.createWorld(world).on(graph.traversal()).iterate();
    }
    DorisServices.dropWorld(world).on(graph.traversal()).iterate();
  }

  private boolean exists(String world) {
    store.catchUp();
    return store.worlds().find(world).isPresent();
  }

  private void renew() {
    try {
      writeLease();
    } catch (DorisGraphException e) {
      LOG.debug("The lease was not renewed", e);
    }
  }

  private void writeLease() {
    store.positions().set(names.root(), Instant.now().toEpochMilli());
  }
}
