package io.dorisgraph.internal.process;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dorisgraph.internal.process.route.Route;
import io.dorisgraph.internal.process.route.Shortcut;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.PathView;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Offers a world's views to the compiler, and counts the routes that statements take. */
public final class Shortcuts {
  private static final int MAX_ROUTES = 1_000;
  private static final Duration MEMORY = Duration.ofDays(1);

  /** A route that statements have taken in a world, with or without a view. */
  public record Habit(String world, Route route) {}

  private final Store store;
  private final Cache<String, Route> routes =
      Caffeine.newBuilder().maximumSize(MAX_ROUTES).executor(Runnable::run).build();
  private final Cache<Habit, Long> uses =
      Caffeine.newBuilder()
          .maximumSize(MAX_ROUTES)
          .expireAfterWrite(MEMORY)
          .executor(Runnable::run)
          .build();

  private Shortcuts(Store store) {
    this.store = store;
  }

  public static Shortcuts of(Workspace workspace) {
    return workspace.shared(Shortcuts.class, () -> new Shortcuts(workspace.store()));
  }

  public Route route(PathView view) {
    return requireNonNull(routes.get(view.path(), Paths::parse));
  }

  public Optional<String> whyStale(PathView view) {
    return store.views().whyStale(view, route(view).topics());
  }

  /** How often each route has been taken, of those that were within the last day. */
  public Map<Habit, Long> uses() {
    return Map.copyOf(uses.asMap());
  }

  void count(String world, List<Route> taken) {
    taken.stream()
        .distinct()
        .forEach(route -> uses.asMap().merge(new Habit(world, route), 1L, Long::sum));
  }

  List<Shortcut> offer(World world, Options.Views wanted) {
    return store.views().of(world.name()).stream()
        .map(view -> new Shortcut(view, route(view), obstacle(view, world, wanted)))
        .toList();
  }

  private Optional<String> obstacle(PathView view, World world, Options.Views wanted) {
    if (wanted == Options.Views.NONE) {
      return Optional.of("the option 'views' is false");
    } else if (!world.isPlain()) {
      return Optional.of("it holds the present of a root world");
    } else if (!world.layers().isEmpty()) {
      return Optional.of("the transaction has writes that it does not hold");
    }
    return wanted == Options.Views.STALE && view.build() != null
        ? Optional.empty()
        : whyStale(view);
  }
}
