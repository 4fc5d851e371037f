package io.dorisgraph;

import com.google.common.collect.Streams;
import io.dorisgraph.internal.language.Scripts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** TinkerGraph as the design means it, and a way to compare its answers with ours. */
public final class Oracle {
  private Oracle() {}

  public static TinkerGraph open() {
    Configuration settings = new BaseConfiguration();
    settings.setProperty(TinkerGraph.GREMLIN_TINKERGRAPH_VERTEX_ID_MANAGER, "STRING");
    settings.setProperty(TinkerGraph.GREMLIN_TINKERGRAPH_EDGE_ID_MANAGER, "STRING");
    settings.setProperty(TinkerGraph.GREMLIN_TINKERGRAPH_ALLOW_NULL_PROPERTY_VALUES, true);
    return TinkerGraph.open(settings);
  }

  @SuppressWarnings("unchecked")
  public static GraphTraversalSource traversal(TinkerGraph graph) {
    return graph.traversal().withoutStrategies(CountStrategy.class);
  }

  /**
   * The results of a script, each described with its types. A traversal that must keep an order
   * folds.
   */
  public static List<String> answers(GraphTraversalSource g, String script) {
    return answers(Scripts.evaluate(script, g), true);
  }

  /** Takes the value of a script, and whether the order within a list counts. */
  public static List<String> answers(Object result, boolean ordered) {
    List<?> results =
        result instanceof Traversal<?, ?> traversal
            ? traversal.toList()
            : Collections.singletonList(result);
    return results.stream().map(each -> describe(each, ordered)).sorted().toList();
  }

  public static String describe(Object value) {
    return describe(value, true);
  }

  private static String describe(Object value, boolean ordered) {
    Function<Object, String> inner = each -> describe(each, ordered);
    if (value instanceof Property<?> property) {
      return "p[" + property.key() + "=" + describe(property.value()) + "]";
    } else if (value instanceof Element element) {
      return element
          + ":"
          + element.label()
          + sorted(IteratorUtils.stream(element.properties()).map(inner));
    } else if (value instanceof org.apache.tinkerpop.gremlin.process.traversal.Path path) {
      return "path"
          + path.objects().stream().map(inner).toList()
          + path.labels().stream().map(labels -> sorted(labels.stream())).toList();
    } else if (value instanceof Map<?, ?> map) {
      return "map" + sorted(map.entrySet().stream().map(inner));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return inner.apply(entry.getKey()) + "=" + inner.apply(entry.getValue());
    } else if (value instanceof BulkSet<?> bulks) {
      return "bulks" + sorted(Streams.stream(bulks.iterator()).map(inner));
    } else if (value instanceof Set<?> set) {
      return "set" + sorted(set.stream().map(inner));
    } else if (value instanceof List<?> list) {
      return ordered
          ? list.stream().map(inner).toList().toString()
          : sorted(list.stream().map(inner));
    }
    return value == null ? "null" : value.getClass().getSimpleName() + "(" + value + ")";
  }

  private static String sorted(Stream<String> parts) {
    return parts.sorted().toList().toString();
  }
}
