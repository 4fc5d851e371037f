package io.dorisgraph.internal.process.pipeline;

import io.dorisgraph.internal.process.route.Route;
import io.dorisgraph.internal.process.route.Shortcut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What compiling has found out about views. */
public final class ViewUse {
  private final Set<Shortcut> used = new LinkedHashSet<>();
  private final Map<String, String> reasons = new HashMap<>();
  private final List<Route> routes = new ArrayList<>();

  ViewUse() {}

  public List<Shortcut> used() {
    return List.copyOf(used);
  }

  /** Why a view was not used for a part of the traversal that takes its hops, if there is one. */
  public Optional<String> whyPassedOver(String view) {
    return Optional.ofNullable(reasons.get(view));
  }

  /** The parts of the traversal that a view could serve. */
  public List<Route> routes() {
    return List.copyOf(routes);
  }

  public void use(Shortcut shortcut) {
    used.add(shortcut);
  }

  public void passOver(Shortcut shortcut, String reason) {
    reasons.putIfAbsent(shortcut.view().name(), reason);
  }

  public void take(Route route) {
    routes.add(route);
  }
}
