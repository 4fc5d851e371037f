package io.dorisgraph.internal.options;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.planner.ViewPolicy;
import io.dorisgraph.internal.settings.ExecutorPolicy;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.worlds.AsOf;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** What a request has set with {@code g.with(name, value)}. Other names belong to TinkerPop. */
public record Options(
    @Nullable String world,
    @Nullable AsOf asOf,
    @Nullable String traceId,
    boolean pushdown,
    boolean cache,
    ViewPolicy views,
    @Nullable ExecutorPolicy executor,
    boolean counted,
    boolean explained) {
  /** Keeps a traversal of DorisGraph's own out of the count of routes. */
  public static final String UNCOUNTED = Graph.Hidden.hide("uncounted");

  private static final ImmutableList<String> NAMES =
      ImmutableList.of("world", "asOf", "traceId", "pushdown", "cache", "views", "executor");
  private static final String EXPLAINED = Graph.Hidden.hide("explained");

  /** The world and the point in time that these name, for a traversal of a graph. */
  public Workspace applyTo(Workspace graph) {
    Workspace named = world == null ? graph : graph.inWorld(world);
    return asOf == null ? named.pinned() : named.asOf(asOf);
  }

  /**
   * Checks that the caller may do this, and starts a request in its world.
   *
   * @param calls whether it begins with a service. Some need no world, and the others ask for
   *     theirs.
   */
  public void admit(Workspace workspace, boolean writes, boolean calls) {
    if (writes) {
      workspace.require(Role.WRITER);
      workspace.checkIsPresent();
      workspace.transaction().prepareToWrite();
    }
    if (!calls) {
      workspace.require(Role.READER);
    }
    if (writes || calls) {
      workspace.traceWrites(traceId);
    }
    // Opening the transaction starts a request too. A write must not start from a row that lags.
    workspace.transaction().readWrite();
    workspace
        .transaction()
        .startRequest(
            !cache || explained
                ? ChangeClock.Reuse.NEVER
                : writes ? ChangeClock.Reuse.IF_CERTAIN : ChangeClock.Reuse.IF_CHECKED);
  }

  public Options uncached() {
    return new Options(world, asOf, traceId, pushdown, false, views, executor, counted, explained);
  }

  /**
   * Makes a traversal that has not run yet take its SQL form, and only note which executor it would
   * get.
   */
  public static void markAsExplained(Traversal.Admin<?, ?> root) {
    set(root, EXPLAINED, true);
  }

  /** Makes a traversal that has not run yet do so as SQL. */
  public static void requireSql(Traversal.Admin<?, ?> root) {
    set(root, "executor", "sql");
  }

  private static void set(Traversal.Admin<?, ?> root, String option, Object value) {
    OptionsStrategy.Builder options = OptionsStrategy.build();
    given(root.getStrategies()).forEach(options::with);
    root.setStrategies(
        root.getStrategies().clone().addStrategies(options.with(option, value).create()));
  }

  public static Options of(Traversal.Admin<?, ?> root) {
    return of(root.getStrategies());
  }

  public static Options of(TraversalStrategies strategies) {
    Map<String, Object> given = given(strategies);
    given.keySet().forEach(Options::checkIsNoSlip);
    return new Options(
        given.containsKey("world") ? typed(given, "world", String.class, "a world's name") : null,
        given.containsKey("asOf") ? asOf(given.get("asOf")) : null,
        given.containsKey("traceId") ? typed(given, "traceId", String.class, "text") : null,
        isOn(given, "pushdown", "true or false"),
        isOn(given, "cache", "true or false"),
        "stale".equals(given.get("views"))
            ? ViewPolicy.STALE
            : isOn(given, "views", "true, false or 'stale'") ? ViewPolicy.FRESH : ViewPolicy.NONE,
        given.containsKey("executor") ? executor(given.get("executor")) : null,
        !given.containsKey(UNCOUNTED),
        given.containsKey(EXPLAINED));
  }

  private static Map<String, Object> given(TraversalStrategies strategies) {
    return strategies
        .getStrategy(OptionsStrategy.class)
        .map(OptionsStrategy::getOptions)
        .orElse(Map.of());
  }

  /** Others may have options of any name, but past 'wrold' a write would go to the wrong world. */
  private static void checkIsNoSlip(String name) {
    Optional<String> meant = NAMES.contains(name) ? Optional.empty() : nearest(name);
    if (meant.isPresent()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "there is no option %s; the nearest is '%s'".formatted(Texts.quote(name), meant.get()));
    }
  }

  /** The option that has this name, or would have but for one slip. */
  static Optional<String> nearest(String name) {
    return NAMES.stream()
        .filter(ours -> isOneSlipApart(Ascii.toLowerCase(name), Ascii.toLowerCase(ours)))
        .findFirst();
  }

  /** A letter is added, missing or wrong, or two neighbours have changed places. */
  private static boolean isOneSlipApart(String typed, String meant) {
    int first = Strings.commonPrefix(typed, meant).length();
    return new LevenshteinDistance(1).apply(typed, meant) >= 0
        || (first + 2 <= meant.length()
            && typed.equals(
                meant.substring(0, first)
                    + meant.charAt(first + 1)
                    + meant.charAt(first)
                    + meant.substring(first + 2)));
  }

  private static boolean isOn(Map<String, Object> given, String name, String expected) {
    return !given.containsKey(name) || typed(given, name, Boolean.class, expected);
  }

  private static <V> V typed(
      Map<String, Object> given, String name, Class<V> type, String expected) {
    Object value = given.get(name);
    if (!type.isInstance(value)) {
      throw refusal(name, expected, value);
    }
    return requireNonNull(type.cast(value));
  }

  private static ExecutorPolicy executor(@Nullable Object value) {
    return Optional.ofNullable(value instanceof String name ? ExecutorPolicy.parse(name) : null)
        .orElseThrow(() -> refusal("executor", ExecutorPolicy.EXPECTED, value));
  }

  private static AsOf asOf(@Nullable Object value) {
    return Optional.ofNullable(value)
        .map(AsOfParser::parse)
        .orElseThrow(() -> refusal("asOf", AsOfParser.EXPECTED, value));
  }

  private static DorisGraphException refusal(String name, String expected, @Nullable Object value) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "the option '%s' takes %s, not %s"
            .formatted(name, expected, Texts.quote(String.valueOf(value))));
  }
}
