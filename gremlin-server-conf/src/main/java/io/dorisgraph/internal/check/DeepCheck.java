package io.dorisgraph.internal.check;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Checkup;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.util.Futures;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.ConfigurationUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the parts of the check in their order. Each ends at its first difference. */
public final class DeepCheck {
  private static final Logger LOG = LoggerFactory.getLogger(DeepCheck.class);

  /** These would change other worlds, or make the scratch world behave unlike the reference. */
  private static final ImmutableList<String> IGNORED_SETTINGS =
      ImmutableList.of(
          DorisGraph.WORLD_RETENTION,
          DorisGraph.AUTO_VIEW_ROWS,
          DorisGraph.MAX_ELEMENT_CHARACTERS,
          DorisGraph.CARDINALITY);

  /** With these a part is not allowed, which says nothing about its answers. */
  private static final ImmutableSet<ErrorCode> REFUSALS =
      ImmutableSet.of(ErrorCode.FORBIDDEN, ErrorCode.READ_ONLY, ErrorCode.WORLD_CONTEXT_REQUIRED);

  /**
   * What the check needs from whoever runs it.
   *
   * @param lines takes the report
   * @param step is run before each traversal, and throws in order to stop the check
   * @param folder gives a temporary folder
   */
  public record Host(Consumer<String> lines, Runnable step, Supplier<Path> folder) {}

  private final DorisGraph graph;
  private final Store store;
  private final long seed;
  private final Host host;
  private final ResultChecker checker;
  private final Report report;

  private DeepCheck(DorisGraph graph, StoreSettings settings, long seed, Host host) {
    this.graph = graph;
    this.store = Database.of(graph).store();
    this.seed = seed;
    this.host = host;
    this.checker = new ResultChecker(graph, host.step());
    this.report = new Report(host.lines(), Redaction.of(settings));
  }

  /**
   * Gives the number of problems.
   *
   * @param only the names of the parts to run, or none for all
   */
  public static int run(
      Configuration given, String version, long seed, List<String> only, Host host) {
    StoreSettings settings = StoreSettings.of(given);
    DorisCluster.forgetProbes();
    Stopwatch watch = Stopwatch.createStarted();
    try (DorisGraph graph = DorisGraph.open(isolated(given))) {
      // The check must leave users' views alone.
      Database.of(graph).scheduler().stopJobs();
      DeepCheck check = new DeepCheck(graph, settings, seed, host);
      ScratchWorlds scratch = new ScratchWorlds(graph);
      MirroredWorld mirror =
          new MirroredWorld(check.checker, check.checker.source(scratch.names().root()));
      Map<String, Consumer<RandomValues>> parts = chosen(check.parts(mirror, scratch), only);
      check.report.begin(version, seed, only);
      check.probe();
      if (!check.inScratchWorld(scratch, mirror, parts)) {
        check.part(
            "sample",
            randomValues -> new Sample(check.checker, settings.defaultWorld()).check(randomValues));
      }
      return check.report.end(check.store.statementCount(), watch.elapsed());
    }
  }

  static Configuration isolated(Configuration given) {
    Configuration settings = new BaseConfiguration();
    ConfigurationUtils.copy(given, settings);
    IGNORED_SETTINGS.forEach(settings::clearProperty);
    ImmutableList.copyOf(given.getKeys()).stream()
        .filter(key -> key.startsWith(DorisGraph.ADAPTERS))
        .forEach(settings::clearProperty);
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 0);
    // Users' views are refreshed at the end, and one that turned out too large would be emptied.
    settings.setProperty(DorisGraph.MAX_VIEW_ROWS, Long.MAX_VALUE);
    return settings;
  }

  private static <V> Map<String, V> chosen(Map<String, V> parts, List<String> only) {
    for (String name : only) {
      if (!parts.containsKey(name)) {
        throw new DorisGraphException(
            ErrorCode.INVALID_ARGUMENT,
            "the check has no part %s; the nearest are %s"
                .formatted(Texts.quote(name), Texts.quote(Texts.nearest(name, parts.keySet()))));
      }
    }
    return only.isEmpty() ? parts : Maps.filterKeys(parts, only::contains);
  }

  /** What the server says of itself, and what its probes have found. */
  private void probe() {
    Checkup.ofServer(store).forEach(report::add);
  }

  /** Some probes need an index with rows, which the database may have lacked at the start. */
  private void probeSearch() {
    try {
      Checkup.ofSearch(store).forEach(report::add);
    } catch (DorisGraphException e) {
      checker.rethrowIfStopped(e);
      report.failed("probes", e);
    }
  }

  /** Gives false if the graph could not be written there. */
  private boolean inScratchWorld(
      ScratchWorlds scratch, MirroredWorld mirror, Map<String, Consumer<RandomValues>> parts) {
    FreshViews others = FreshViews.of(graph);
    try {
      boolean written =
          part(
              "graph",
              randomValues -> {
                scratch.create();
                mirror.commit(SeededGraph.draw(randomValues));
              });
      if (written) {
        parts.forEach(this::part);
        if (parts.containsKey("text-search") || parts.containsKey("vector-search")) {
          probeSearch();
        }
      } else {
        report.skipped(String.join(", ", parts.keySet()), "they need that graph");
      }
      return written;
    } finally {
      // On a thread of its own, which no Ctrl-C interrupts.
      Futures.join(
          CompletableFuture.runAsync(
              () -> cleanUp(scratch, others),
              task -> new Thread(task, "dorisgraph-check").start()));
    }
  }

  /** Those that add many rows come last, since the others read the whole world. */
  private Map<String, Consumer<RandomValues>> parts(MirroredWorld mirror, ScratchWorlds scratch) {
    Map<String, Consumer<RandomValues>> parts = new LinkedHashMap<>();
    Templates.families()
        .forEach(
            (name, family) -> parts.put(name, randomValues -> mirror.ask(randomValues, family)));
    Commits commits = new Commits(mirror);
    Forks forks = new Forks(mirror, scratch.names());
    Searches searches = new Searches(mirror);
    BulkWrites bulk = new BulkWrites(mirror, scratch.names().root());
    parts.put("commits", commits::changes);
    parts.put("rollback", commits::rollback);
    parts.put("conflict", commits::conflict);
    parts.put("history", forks::history);
    parts.put("past", forks::past);
    parts.put("fork", forks::fork);
    parts.put("view", new PathViews(mirror, scratch.names().root())::check);
    parts.put("text-search", searches::texts);
    parts.put("vector-search", searches::vectors);
    parts.put("other-writers", new OtherWriters(mirror, scratch.names().root())::check);
    parts.put("large-commit", bulk::commit);
    parts.put("load", randomValues -> bulk.load(randomValues, host.folder().get()));
    return parts;
  }

  /** Gives whether it has passed. */
  @CanIgnoreReturnValue
  private boolean part(String name, Consumer<RandomValues> part) {
    checker.startCount();
    try {
      host.step().run();
      // Each part has its own generator, so its values do not depend on how the others ended.
      part.accept(new RandomValues(seed, name));
      report.passed(name, checker.count());
      return true;
    } catch (MismatchException difference) {
      report.differs(name, difference);
    } catch (SkippedException skipped) {
      report.skipped(name, skipped.reason());
    } catch (RuntimeException e) {
      checker.rethrowIfStopped(e);
      LOG.debug("The part {} has ended", name, e);
      if (e instanceof DorisGraphException known && REFUSALS.contains(known.code())) {
        report.refused(name, e);
      } else {
        report.failed(name, e);
      }
    } finally {
      graph.tx().rollback();
    }
    return false;
  }

  private void cleanUp(ScratchWorlds scratch, FreshViews others) {
    try {
      if (scratch.remove()) {
        report.removed(scratch.removeAbandoned());
        report.refreshed(others.restore());
      }
    } catch (RuntimeException e) {
      LOG.debug("The clean-up has failed", e);
      report.notRemoved(e);
    }
  }
}
