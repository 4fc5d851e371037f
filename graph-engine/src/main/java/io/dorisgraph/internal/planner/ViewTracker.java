package io.dorisgraph.internal.planner;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dorisgraph.internal.metadata.ChangeTopics;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.PathPattern;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.catalog.ViewCatalog;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Offers a world's views to the planner, and counts the paths that statements take. */
public final class ViewTracker {
  private static final int MAX_PATHS = 1_000;
  private static final Duration MEMORY = Duration.ofDays(1);

  /** A path that statements have taken in a world, with or without a view. */
  public record UsedPath(String world, PathPattern pattern) {}

  private final ViewCatalog catalog;
  private final Function<String, PathPattern> parser;
  private final Cache<String, PathPattern> patterns =
      Caffeine.newBuilder().maximumSize(MAX_PATHS).executor(Runnable::run).build();
  private final Cache<UsedPath, Long> uses =
      Caffeine.newBuilder()
          .maximumSize(MAX_PATHS)
          .expireAfterWrite(MEMORY)
          .executor(Runnable::run)
          .build();

  /** Takes the parser of a view's path. */
  public ViewTracker(ViewCatalog catalog, Function<String, PathPattern> parser) {
    this.catalog = catalog;
    this.parser = parser;
  }

  public PathPattern pattern(PathView view) {
    return requireNonNull(patterns.get(view.path(), parser));
  }

  public Optional<String> whyStale(PathView view) {
    return catalog.whyStale(view, topics(pattern(view)));
  }

  /** How often each path has been taken, of those that were within the last day. */
  public Map<UsedPath, Long> uses() {
    return Map.copyOf(uses.asMap());
  }

  public void count(String world, Set<PathPattern> taken) {
    taken.forEach(pattern -> uses.asMap().merge(new UsedPath(world, pattern), 1L, Long::sum));
  }

  public List<AvailableView> available(World world, ViewPolicy wanted) {
    return catalog.of(world.name()).stream()
        .map(view -> new AvailableView(view, pattern(view), obstacle(view, world, wanted)))
        .toList();
  }

  /**
   * The {@link ChangeTopics} on which a pattern's pairs of vertices depend. Ids and labels are read
   * from edges.
   */
  private static Set<String> topics(PathPattern pattern) {
    Set<String> topics = new HashSet<>();
    pattern.filters().forEach(filters -> topics.addAll(keyTopics(Entity.VERTEX, filters)));
    for (Node.Expand hop : pattern.hops()) {
      topics.addAll(keyTopics(Entity.EDGE, hop.edgeFilters()));
      topics.addAll(
          hop.labels().isEmpty()
              ? List.of(ChangeTopics.EDGES)
              : hop.labels().stream().map(ChangeTopics::edges).toList());
    }
    return topics;
  }

  private static List<String> keyTopics(Entity entity, Set<Condition> filters) {
    return filters.stream()
        .flatMap(filter -> PathPattern.keyOf(filter).stream())
        .map(key -> ChangeTopics.key(entity, key))
        .toList();
  }

  private Optional<String> obstacle(PathView view, World world, ViewPolicy wanted) {
    if (wanted == ViewPolicy.NONE) {
      return Optional.of("the option 'views' is false");
    } else if (!world.isPlain()) {
      return Optional.of("it holds the present of a root world");
    } else if (!world.layers().isEmpty()) {
      return Optional.of("the transaction has writes that it does not hold");
    }
    return wanted == ViewPolicy.STALE && view.build() != null ? Optional.empty() : whyStale(view);
  }
}
