package io.dorisgraph.differential;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** A chain of hops and filters in both directions, and traversals that take it. */
record RandomRoute(String forwards, String backwards) {
  static RandomRoute of(RandomGraph random) {
    List<String> there = new ArrayList<>();
    List<String> back = new ArrayList<>();
    int hops = 1 + random.random.nextInt(3);
    for (int i = 0; i <= hops; i++) {
      if (random.chance(3)) {
        String filter = random.filter(0);
        there.add(filter);
        back.add(0, filter);
      }
      if (i < hops) {
        Direction direction =
            random.pick(List.of(Direction.OUT, Direction.OUT, Direction.IN, Direction.BOTH));
        String labels = random.pick("()", "('r')", "('r')", "('t')", "('t', 'r')");
        String filter = random.chance(4) ? random.filter(0) : null;
        there.add(hop(direction, labels, filter));
        back.add(0, hop(direction.opposite(), labels, filter));
      }
    }
    return new RandomRoute(String.join(".", there), String.join(".", back));
  }

  /** A traversal that the caches can serve. */
  static String smallQuery(RandomGraph random) {
    return "g.V(%s, %s).%s.%s"
        .formatted(
            random.vertexId(),
            random.vertexId(),
            random.pick(
                "identity()",
                "out()",
                "both('r').in()",
                "outE().inV()",
                "bothE()",
                "where(out('t'))"),
            random.pick(
                "identity()",
                "valueMap()",
                "dedup().count()",
                random.filter(1),
                "groupCount().by('s')",
                "project('a').by(id)"));
  }

  String query(RandomGraph random) {
    return random
        .pick(
            "g.V().%s",
            "g.V().%s.count()",
            "g.V(%2$s).%1$s.id()",
            "g.V(%2$s, %2$s).%1$s.dedup()",
            "g.V().%s.groupCount().by(id)",
            "g.V().where(__.%s)",
            "g.V().not(__.%s).id()",
            "g.V().project('v', 'n').by(id).by(__.%s.count())",
            "g.V().both().%s.values('n')",
            "g.V().as('a').%s.as('b').select('a', 'b').by(id)",
            "g.V().as('a').%s.where(eq('a')).count()",
            "g.V().repeat(__.%s).times(2).count()",
            "g.V(%2$s).repeat(__.%1$s).emit().times(2).id()",
            "g.V().local(__.%s.order().by(id).limit(2)).id()",
            "g.V().coalesce(__.%s, identity()).label()",
            "g.V().%s.path().by(id)",
            "g.V().%s.out().id().fold()",
            "g.V().coin(1).%s.id()",
            "g.V().group().by(label).by(__.%s.id().fold())",
            "g.V().%1$s.%3$s.id()")
        .formatted(random.chance(3) ? backwards : forwards, random.vertexId(), random.filter(0));
  }

  private static String hop(Direction direction, String labels, String filter) {
    String name = Ascii.toLowerCase(direction.name());
    return filter == null ? name + labels : name + "E" + labels + "." + filter + ".otherV()";
  }
}
