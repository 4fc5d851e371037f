package io.dorisgraph.internal.process.route;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.language.GremlinText;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.Topics;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * A chain of hops from vertex to vertex.
 *
 * @param stations the conditions on the vertex before each leg, and after the last
 */
public record Route(List<Set<Condition>> stations, List<Leg> legs) {
  /**
   * One hop.
   *
   * @param labels empty for edges of any label
   */
  public record Leg(Direction direction, Set<String> labels, Set<Condition> conditions) {
    /** The labels as the arguments of a step. */
    public String arguments() {
      return labels.stream().sorted().map(GremlinText::quote).collect(joining(", ", "(", ")"));
    }

    private Leg reversed() {
      return new Leg(direction.opposite(), labels, conditions);
    }

    private Stream<String> steps() {
      String hop = Ascii.toLowerCase(direction.name());
      String far =
          switch (direction) {
            case OUT -> "inV()";
            case IN -> "outV()";
            case BOTH -> "otherV()";
          };
      return conditions.isEmpty()
          ? Stream.of(hop + arguments())
          : Streams.concat(Stream.of(hop + "E" + arguments()), texts(conditions), Stream.of(far));
    }
  }

  public Route reversed() {
    return new Route(
        List.copyOf(Lists.reverse(stations)),
        Lists.reverse(legs).stream().map(Leg::reversed).toList());
  }

  /** The legs between two stations, with no conditions on those two. */
  public Route between(int first, int last) {
    return new Route(
        IntStream.rangeClosed(first, last)
            .mapToObj(i -> i == first || i == last ? Set.<Condition>of() : stations.get(i))
            .toList(),
        List.copyOf(legs.subList(first, last)));
  }

  /** Whether the other route begins with the hops of this one, whatever the conditions. */
  public boolean hopsBegin(Route other) {
    return legs.size() <= other.legs.size()
        && IntStream.range(0, legs.size())
            .allMatch(
                i ->
                    legs.get(i).direction == other.legs.get(i).direction
                        && legs.get(i).labels.equals(other.legs.get(i).labels));
  }

  /** Whether the other route begins with this one, and asks at least as much of its two ends. */
  public boolean begins(Route other) {
    int last = legs.size();
    return last <= other.legs.size()
        && between(0, last).equals(other.between(0, last))
        && other.stations.get(0).containsAll(stations.get(0))
        && other.stations.get(last).containsAll(stations.get(last));
  }

  /**
   * The {@link Topics} on which its pairs of vertices depend. Ids and labels are read from edges.
   */
  public Set<String> topics() {
    Set<String> topics = new HashSet<>();
    stations.forEach(station -> keys(Entity.VERTEX, station).forEach(topics::add));
    for (Leg leg : legs) {
      keys(Entity.EDGE, leg.conditions).forEach(topics::add);
      (leg.labels.isEmpty() ? Stream.of(Topics.EDGES) : leg.labels.stream().map(Topics::edges))
          .forEach(topics::add);
    }
    return topics;
  }

  /** The route as steps of gremlin-lang. */
  @Override
  public String toString() {
    return IntStream.range(0, stations.size())
        .boxed()
        .flatMap(
            i ->
                Stream.concat(
                    texts(stations.get(i)), i < legs.size() ? legs.get(i).steps() : Stream.empty()))
        .collect(joining("."));
  }

  private static Stream<String> texts(Set<Condition> conditions) {
    return conditions.stream()
        .sorted(
            Comparator.comparing((Condition each) -> each.key() != null)
                .thenComparing(Condition::text))
        .map(Condition::text);
  }

  private static Stream<String> keys(Entity entity, Set<Condition> conditions) {
    return conditions.stream()
        .flatMap(each -> Stream.ofNullable(each.key()))
        .map(key -> Topics.key(entity, key));
  }
}
