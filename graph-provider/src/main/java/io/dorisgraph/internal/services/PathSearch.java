package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the cheapest paths from several sources to one target, from both ends. Each round
 * takes the smaller side one hop further, with one read of edges for all of its vertices. The side
 * of the target serves every source.
 */
final class PathSearch {

  /** An edge, seen from one of its ends. */
  record Hop(String to, double cost) {}

  interface Edges {
    /** The edges that lead away from the vertices, or else those that lead to them. */
    ListMultimap<String, Hop> at(Set<String> vertices, boolean forwards);
  }

  /** A way from one end of the search to a vertex. */
  private record Way(String vertex, double cost, @Nullable Way before) {

    List<String> backToItsEnd() {
      return Stream.iterate(this, Objects::nonNull, Way::before).map(Way::vertex).toList();
    }
  }

  /** The search from one end. */
  private static final class Side {
    final Map<String, Way> best = new HashMap<>();

    /** The ways that the last round has found or improved. */
    Map<String, Way> open = new TreeMap<>();

    Side(String end) {
      open.put(end, new Way(end, 0, null));
      best.putAll(open);
    }

    double leastOpen() {
      return open.values().stream().mapToDouble(Way::cost).min().orElse(Double.POSITIVE_INFINITY);
    }

    void advance(ListMultimap<String, Hop> edges) {
      Map<String, Way> improved = new TreeMap<>();
      for (Way way : open.values()) {
        for (Hop hop : edges.get(way.vertex())) {
          Way known = best.get(hop.to());
          if (known == null || way.cost() + hop.cost() < known.cost()) {
            Way better = new Way(hop.to(), way.cost() + hop.cost(), way);
            best.put(hop.to(), better);
            improved.put(hop.to(), better);
          }
        }
      }
      open = improved;
    }
  }

  private record Meeting(Way fromSource, Way fromTarget) {

    double cost() {
      return fromSource.cost() + fromTarget.cost();
    }

    List<String> path() {
      return Stream.concat(
              Lists.reverse(fromSource.backToItsEnd()).stream(),
              fromTarget.backToItsEnd().stream().skip(1))
          .toList();
    }
  }

  private final Map<String, Side> searching;
  private final Side target;
  private final Map<String, Meeting> meetings = new HashMap<>();

  PathSearch(Set<String> sources, String targetId) {
    this.searching = new HashMap<>(Maps.toMap(sources, Side::new));
    this.target = new Side(targetId);
  }

  /** The ids along the path of each source that has one of at most so many hops. */
  Map<String, List<String>> run(Edges edges, int maxHops) {
    for (int hops = 0; settle() && hops < maxHops; hops++) {
      if (searching.values().stream().mapToLong(side -> side.open.size()).sum()
          < target.open.size()) {
        ListMultimap<String, Hop> found =
            edges.at(
                searching.values().stream()
                    .flatMap(side -> side.open.keySet().stream())
                    .collect(Collectors.toSet()),
                true);
        searching.values().forEach(side -> side.advance(found));
      } else {
        target.advance(edges.at(target.open.keySet(), false));
      }
    }
    return ImmutableMap.copyOf(Maps.transformValues(meetings, Meeting::path));
  }

  /**
   * Notes where the sides meet, and says whether any is left. A cheaper path would have to pass an
   * open way of each side, so one that is too dear for that is closed.
   */
  private boolean settle() {
    double beyond = target.leastOpen();
    double worthwhile = 0;
    for (Map.Entry<String, Side> source : searching.entrySet()) {
      Side side = source.getValue();
      for (String vertex :
          side.best.size() < target.best.size() ? side.best.keySet() : target.best.keySet()) {
        Way one = side.best.get(vertex);
        Way other = target.best.get(vertex);
        if (one != null && other != null) {
          meetings.merge(
              source.getKey(),
              new Meeting(one, other),
              (known, found) -> found.cost() < known.cost() ? found : known);
        }
      }
      double toBeat =
          Optional.ofNullable(meetings.get(source.getKey()))
              .map(Meeting::cost)
              .orElse(Double.POSITIVE_INFINITY);
      side.open.values().removeIf(way -> way.cost() + beyond >= toBeat);
      worthwhile =
          side.open.isEmpty() ? worthwhile : Math.max(worthwhile, toBeat - side.leastOpen());
    }
    searching.values().removeIf(side -> side.open.isEmpty());
    double limit = worthwhile;
    target.open.values().removeIf(way -> way.cost() >= limit);
    return !searching.isEmpty();
  }
}
