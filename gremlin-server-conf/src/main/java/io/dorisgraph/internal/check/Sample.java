package io.dorisgraph.internal.check;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.bothE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.TreeMultiset;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.language.GremlinText;
import io.dorisgraph.internal.language.Scripts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * The part that only reads: on a few vertices of a user's world, SQL must give what the same steps
 * give in the JVM. A difference names no id, key or value of that world.
 */
record Sample(ResultChecker checker, String world) {
  private static final int VERTICES = 50;
  private static final int MAX_DEGREE = 100;
  private static final int PROPERTIES = 6;

  /** Others may write between the two answers, but hardly each time. */
  private static final int TRIES = 3;

  /** No dialect escapes a quote with a backslash. */
  private static final Pattern CONSTANT = Pattern.compile("(?:'[^']*+')++|\\b\\d++\\b");

  private static final ImmutableList<String> OF_VERTICES =
      ImmutableList.of(
          "g.V(someIds).groupCount().by(label)",
          "g.V(someIds).outE().id()",
          "g.V(someIds).in().dedup().id()",
          "g.V(someIds).order().by(inE().count(), desc).by(id, desc).id().fold()");

  private static final ImmutableList<String> OF_A_PROPERTY =
      ImmutableList.of(
          "g.V(someIds).values(aKey)",
          "g.V(someIds).has(aKey, aValue).id()",
          "g.V(someIds).has(aKey, gt(aValue)).id()",
          "g.V(someIds).hasNot(aKey).id()",
          "g.V(someIds).groupCount().by(aKey)",
          "g.V(someIds).order().by(aKey).by(id).id().fold()");

  void check(RandomValues randomValues) {
    try {
      GraphTraversalSource g = checker.source(world);
      List<Vertex> vertices = vertices(g);
      List<Object> ids = vertices.stream().map(Vertex::id).toList();
      OF_VERTICES.forEach(traversal -> compare(g, traversal, Map.of("someIds", ids)));
      for (Property<?> property : properties(vertices, randomValues)) {
        Map<String, Object> variables =
            ImmutableMap.of("someIds", ids, "aKey", property.key(), "aValue", property.value());
        OF_A_PROPERTY.forEach(traversal -> compare(g, traversal, variables));
      }
    } catch (MismatchException | SkippedException e) {
      throw e;
    } catch (RuntimeException e) {
      checker.rethrowIfStopped(e);
      throw ResultChecker.isNoAnswer(e) ? e : withoutMessage(e);
    }
  }

  /** Hubs are left out, since the JVM would have to read all their edges. */
  private static List<Vertex> vertices(GraphTraversalSource g) {
    List<Object> ids = g.V().limit(VERTICES).id().toList();
    List<Vertex> vertices =
        ids.isEmpty() ? List.of() : g.V(ids).filter(bothE().count().is(P.lte(MAX_DEGREE))).toList();
    if (vertices.isEmpty()) {
      throw new SkippedException(
          "the world has no vertices, or only hubs among its first; name another with --world");
    }
    return vertices.stream()
        .sorted(Comparator.comparing(vertex -> vertex.id().toString()))
        .toList();
  }

  /** Plain values, each under another key. by() would fail on a key with multi-properties. */
  private static List<Property<?>> properties(List<Vertex> vertices, RandomValues randomValues) {
    List<Property<?>> all = new ArrayList<>();
    vertices.forEach(vertex -> vertex.properties().forEachRemaining(all::add));
    List<Property<?>> picked = new ArrayList<>();
    for (Property<?> property : randomValues.shuffled(all)) {
      String key = property.key();
      Object value = property.value();
      if (picked.size() < PROPERTIES
          && (value instanceof String || value instanceof Number || value instanceof Boolean)
          && picked.stream().noneMatch(other -> other.key().equals(key))
          && vertices.stream().allMatch(each -> Lists.newArrayList(each.values(key)).size() < 2)) {
        picked.add(property);
      }
    }
    return picked;
  }

  private void compare(GraphTraversalSource g, String text, Map<String, Object> variables) {
    for (int tries = 1; ; tries++) {
      g.tx().rollback();
      List<?> expected = traversal(text, variables, g.with("pushdown", false)).toList();
      Trace trace = new Trace();
      List<?> actual = checker.run(traversal(text, variables, g), trace);
      if (Answers.text(actual).equals(Answers.text(expected))) {
        return;
      } else if (tries == TRIES) {
        Object value = variables.get("aValue");
        throw new MismatchException(
            text + (value == null ? "" : ", where the key has a " + Answers.type(value)),
            types(expected),
            "other results: " + types(actual),
            Lists.transform(ResultChecker.sql(trace), sql -> CONSTANT.matcher(sql).replaceAll("?")),
            null);
      }
    }
  }

  private static Traversal.Admin<?, ?> traversal(
      String text, Map<String, Object> variables, GraphTraversalSource g) {
    // The grammar takes no variable for a key.
    String key = GremlinText.quote(String.valueOf(variables.get("aKey")));
    return Scripts.traversal(text.replace("aKey", key), variables, Integer.MAX_VALUE, g);
  }

  private static String types(List<?> results) {
    return TreeMultiset.create(Lists.transform(results, Answers::type)).toString();
  }

  /** A message may quote a value. */
  private static RuntimeException withoutMessage(RuntimeException failure) {
    Object kind = failure instanceof DorisGraphException known ? known.code() : failure.getClass();
    return new IllegalStateException(kind + "; --verbose shows the message", failure);
  }
}
