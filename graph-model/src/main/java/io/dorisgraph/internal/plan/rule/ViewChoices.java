package io.dorisgraph.internal.plan.rule;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which views the optimizer has used, and why it has passed over others. */
public final class ViewChoices {
  private final Set<String> used = new LinkedHashSet<>();
  private final Map<String, String> reasons = new HashMap<>();

  public List<String> used() {
    return List.copyOf(used);
  }

  /**
   * Why a view was not used for a part of the query that takes its hops, if there is such a part.
   */
  public Optional<String> whyPassedOver(String view) {
    return Optional.ofNullable(reasons.get(view));
  }

  void use(String view) {
    used.add(view);
  }

  void passOver(String view, String reason) {
    reasons.putIfAbsent(view, reason);
  }
}
