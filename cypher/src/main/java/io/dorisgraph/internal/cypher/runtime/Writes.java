package io.dorisgraph.internal.cypher.runtime;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherPath;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes of one row, and the operators that do them for all rows before they give any. */
public final class Writes {
  static final String LABELS = "";

  private Writes() {}

  /** Keeps what an operator reads apart from what it writes. */
  public static Operator isolated(Operator operator) {
    return (run, input) -> all(run, operator.open(run, all(run, input)));
  }

  public static Operator forEachRow(Consumer<Run> write) {
    return RowOperators.filter(
        run -> {
          run.tick();
          write.accept(run);
          return true;
        });
  }

  /** With {@code refusesNull}, as for MERGE, a null is an error and not left out. */
  public static Consumer<Run> createNode(
      int slot, String label, Evaluator properties, boolean refusesNull) {
    return run -> {
      run.row[slot] = run.graph.writer().createNode(label, initial(run, properties, refusesNull));
      run.changes.add(Changes.Counter.NODES_CREATED, 1);
      run.changes.add(Changes.Counter.LABELS_ADDED, Labels.split(label).size());
    };
  }

  public static Consumer<Run> createRelationship(
      int slot, String type, int start, int end, Evaluator properties, boolean refusesNull) {
    return run -> {
      run.row[slot] =
          run.graph
              .writer()
              .createRelationship(
                  type,
                  end(run.row[start]),
                  end(run.row[end]),
                  initial(run, properties, refusesNull));
      run.changes.add(Changes.Counter.RELATIONSHIPS_CREATED, 1);
    };
  }

  public static Consumer<Run> update(Clause.Action action, Evaluator target, Evaluator operand) {
    boolean isOfLabels =
        action == Clause.Action.ADD_LABELS || action == Clause.Action.REMOVE_LABELS;
    return run -> {
      Object element = target.of(run);
      if (isOfLabels && element instanceof CypherNode node) {
        setLabels(run, node, action == Clause.Action.ADD_LABELS, operand.of(run));
      } else if (!isOfLabels && element instanceof CypherElement owner) {
        setProperties(
            run,
            owner,
            action == Clause.Action.REPLACE_PROPERTIES,
            ElementFunctions.properties(operand.of(run)));
      } else if (element != null) {
        throw CypherException.type(
            isOfLabels
                ? "labels are set on a node"
                : "properties are set on a node or a relationship",
            element);
      }
    };
  }

  public static Consumer<Run> delete(List<Evaluator> targets, boolean detaches) {
    return run -> {
      for (Object target : Evaluator.all(targets, run)) {
        if (target != null && !(target instanceof CypherElement || target instanceof CypherPath)) {
          throw CypherException.type("DELETE takes a node, a relationship or a path", target);
        }
        (target instanceof CypherPath path
                ? path.elements().stream()
                : Stream.ofNullable((CypherElement) target))
            .forEach(element -> delete(run, element, detaches));
      }
    };
  }

  private static Rows all(Run run, Rows input) {
    return Rows.later(
        () -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          long bytes = 0;
          while (input.next()) {
            bytes += run.hold(run.row, 1);
            rows.add(run.row.clone());
          }
          // They go as they are given on.
          run.free(bytes);
          return Rows.each(Iterables.consumingIterable(new ArrayDeque<>(rows)), run::load);
        });
  }

  private static CypherNode end(@Nullable Object value) {
    if (value instanceof CypherNode node) {
      return node;
    }
    throw CypherException.type("a relationship needs a node at each end", value);
  }

  private static Map<String, Object> initial(Run run, Evaluator properties, boolean refusesNull) {
    Map<String, Object> values = new LinkedHashMap<>();
    ElementFunctions.properties(properties.of(run))
        .forEach(
            (key, value) -> {
              if (value != null) {
                values.put(key, value);
              } else if (refusesNull) {
                throw new CypherException(
                    CypherException.Category.SEMANTIC,
                    "MERGE cannot look for null, which " + Texts.quote(key) + " is");
              }
            });
    run.changes.add(
        Changes.Counter.PROPERTIES_SET,
        values.size() - (values.containsKey(CypherElement.ID_KEY) ? 1 : 0));
    return values;
  }

  private static void setProperties(
      Run run, CypherElement element, boolean replaces, Map<String, @Nullable Object> given) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    if (replaces) {
      element.properties().keySet().forEach(key -> values.put(key, null));
    }
    values.putAll(given);
    values.forEach(
        (key, value) -> {
          Object before = ElementFunctions.property(element, key);
          // Writing an equal value would lose the type that Gremlin has given it.
          if (!Objects.equals(before, value)) {
            run.graph.writer().setProperty(element, key, value);
            run.changes.keys.add(key);
          }
          run.changes.add(Changes.Counter.PROPERTIES_SET, before == null && value == null ? 0 : 1);
        });
  }

  private static void setLabels(Run run, CypherNode node, boolean adds, @Nullable Object given) {
    Set<String> labels = new HashSet<>(Labels.split(node.label()));
    int changed = 0;
    for (Object each :
        given instanceof List<?> several ? several : Collections.singletonList(given)) {
      if (!(each instanceof String label)) {
        throw CypherException.type("a label is a string", each);
      }
      changed += (adds ? labels.add(label) : labels.remove(label)) ? 1 : 0;
    }
    if (changed > 0) {
      run.graph.writer().setLabel(node, Labels.join(labels));
      run.changes.add(
          adds ? Changes.Counter.LABELS_ADDED : Changes.Counter.LABELS_REMOVED, changed);
      run.changes.keys.add(LABELS);
    }
  }

  private static void delete(Run run, CypherElement element, boolean detaches) {
    if (detaches && element instanceof CypherNode node) {
      try (Hop hop = run.graph.hop(Direction.BOTH, Set.of())) {
        for (hop.from(node, null); hop.next(); run.tick()) {
          delete(run, hop.relationship(), false);
        }
      }
    }
    if (run.graph.writer().delete(element)) {
      run.changes.add(
          element instanceof CypherNode
              ? Changes.Counter.NODES_DELETED
              : Changes.Counter.RELATIONSHIPS_DELETED,
          1);
    }
  }
}
