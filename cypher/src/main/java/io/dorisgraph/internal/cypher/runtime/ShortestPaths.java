package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherPath;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.search.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shortest paths between two nodes, by a search from both.
 *
 * @param conditions what a whole path must pass. If none of the shortest does, longer ones are
 *     tried.
 */
public record ShortestPaths(
    Link link, PatternPart.Length length, boolean givesAll, List<Evaluator> conditions, Position at)
    implements Operator {
  /** The nodes around one end, by their distances. */
  private static final class Ball {
    final CypherNode centre;
    final Map<CypherNode, Integer> distances = new HashMap<>();
    List<CypherNode> rim;
    int radius;
    long bytes;

    /** How many searches it has served. Below 0 if its last round was cut short. */
    int uses;

    Ball(CypherNode centre) {
      this.centre = centre;
      this.rim = List.of(centre);
      distances.put(centre, 0);
    }
  }

  @Override
  public Rows open(Run run, Rows input) {
    return input.flatMap(new Searcher(run)::paths);
  }

  /** Rows often share one end, whose ball is then kept. */
  private final class Searcher {
    private final Run run;
    private final Hop forwards;
    private final Hop backwards;
    private @Nullable Ball near;
    private @Nullable Ball far;
    private long pathBytes;

    Searcher(Run run) {
      this.run = run;
      this.forwards = link.open(run, link.direction());
      this.backwards = link.open(run, link.direction().opposite());
    }

    Rows paths() {
      CypherNode start = link.start(run);
      CypherNode end = requireNonNull(link.end(run));
      if (start.equals(end) && length.min() > 0) {
        throw CypherException.argument(
                "a shortest path needs two different nodes, or a length from 0; add WHERE a <> b")
            .at(at);
      }
      run.free(pathBytes);
      pathBytes = 0;
      Ball from = ball(near, start, true);
      Ball to = ball(far, end, from.uses == 0);
      near = from;
      far = to;
      List<List<CypherRelationship>> paths = new ArrayList<>();
      for (CypherNode meeting : meet(from, to)) {
        for (List<List<CypherRelationship>> halves :
            Lists.cartesianProduct(
                waysBack(from, meeting, backwards), waysBack(to, meeting, forwards))) {
          paths.add(
              ImmutableList.<CypherRelationship>builder()
                  .addAll(Lists.reverse(halves.get(0)))
                  .addAll(halves.get(1))
                  .build());
          pathBytes += run.hold(Iterables.getLast(paths), 1);
        }
      }
      return paths.isEmpty()
          ? Rows.NONE
          : passing(Rows.each(paths, path -> link.show(run, end, path)), paths.get(0).size());
    }

    private Rows passing(Rows shortest, int hops) {
      return new Rows() {
        private Rows candidates = shortest;
        private int tried = hops;
        private boolean hasFound;

        @Override
        public boolean next() {
          while (givesAll || !hasFound) {
            while (candidates.next()) {
              if (conditions.stream().allMatch(condition -> condition.holds(run))) {
                hasFound = true;
                return true;
              }
            }
            if (hasFound
                || tried++ == length.max()
                || (candidates instanceof Trails.Search last && !last.hasGoneAllTheWay())) {
              break;
            }
            candidates =
                new Trails(link, new PatternPart.Length(tried, tried))
                .new Search(run, new ArrayList<>());
          }
          return false;
        }
      };
    }

    private Ball ball(@Nullable Ball last, CypherNode centre, boolean mayReuse) {
      if (last != null
          && mayReuse
          && last.uses >= 0
          && last.centre.equals(centre)
          && link.tests().isEmpty()) {
        last.uses++;
        return last;
      }
      run.free(last == null ? 0 : last.bytes);
      return new Ball(centre);
    }

    /**
     * The nodes at which the shortest paths cross from one ball to the other. At first, one of
     * those is only its centre.
     */
    private List<CypherNode> meet(Ball from, Ball to) {
      List<CypherNode> meetings =
          from.radius == 0
              ? from.rim.stream().filter(to.distances::containsKey).toList()
              : to.rim.stream().filter(from.distances::containsKey).toList();
      while (meetings.isEmpty()
          && from.radius + to.radius < length.max()
          && !from.rim.isEmpty()
          && !to.rim.isEmpty()) {
        meetings =
            from.rim.size() / (from.uses + 1) <= to.rim.size() / (to.uses + 1)
                ? grow(from, to, forwards)
                : grow(to, from, backwards);
      }
      return meetings;
    }

    private List<CypherNode> grow(Ball ball, Ball other, Hop hop) {
      List<CypherNode> meetings = new ArrayList<>();
      List<CypherNode> rim = new ArrayList<>();
      Integer radius = ++ball.radius;
      // Of a round that is the last, only the meetings matter, unless other rows will use it.
      boolean mayCut = ball.uses == 0;
      boolean isLast = mayCut && ball.radius + other.radius == length.max();
      for (CypherNode node : ball.rim) {
        hop.from(node, null);
        while (link.advance(hop, run)) {
          CypherNode next = hop.far();
          boolean meets = other.distances.containsKey(next);
          if ((meets || !isLast) && ball.distances.putIfAbsent(next, radius) == null) {
            rim.add(next);
            ball.bytes += run.hold(next, 2);
            if (meets) {
              meetings.add(next);
            }
          }
          isLast |= meets && mayCut;
        }
        if (isLast && !meetings.isEmpty() && wantsOne()) {
          break;
        }
      }
      ball.uses = isLast ? -1 : ball.uses;
      ball.rim = rim;
      return wantsOne() && !meetings.isEmpty() ? meetings.subList(0, 1) : meetings;
    }

    /** The shortest ways from a node to the ball's centre. */
    private List<List<CypherRelationship>> waysBack(Ball ball, CypherNode node, Hop hop) {
      List<CypherPath> ways = List.of(new CypherPath(List.of(node), List.of()));
      for (int distance = requireNonNull(ball.distances.get(node)) - 1; distance >= 0; distance--) {
        List<CypherPath> longer = new ArrayList<>();
        for (CypherPath way : ways) {
          hop.from(way.nodes().get(0), null);
          while ((longer.isEmpty() || !wantsOne()) && link.advance(hop, run)) {
            if (ball.distances.getOrDefault(hop.far(), -1) == distance) {
              longer.add(
                  new CypherPath(
                      List.of(hop.far()),
                      ImmutableList.<CypherRelationship>builder()
                          .addAll(way.relationships())
                          .add(hop.relationship())
                          .build()));
              pathBytes += run.hold(way.relationships(), 1);
            }
          }
        }
        ways = longer;
      }
      return ways.stream().map(CypherPath::relationships).toList();
    }

    private boolean wantsOne() {
      return !givesAll && conditions.isEmpty();
    }
  }
}
