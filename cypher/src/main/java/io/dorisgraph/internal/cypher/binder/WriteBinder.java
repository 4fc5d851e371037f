package io.dorisgraph.internal.cypher.binder;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.plan.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds CREATE, MERGE, SET and REMOVE. */
record WriteBinder(Bindings bindings, Scope scope) {
  private static final ImmutableSet<ValueType> KEYED =
      Sets.immutableEnumSet(ValueType.MAP, ValueType.NODE, ValueType.RELATIONSHIP);

  List<Op.Write> create(List<PatternPart> parts) {
    List<Op.Write> writes = new ArrayList<>();
    parts.forEach(part -> create(part, Map.of(), writes));
    return writes;
  }

  Op merge(Clause.Merge clause) {
    WriteBinder creator = new WriteBinder(bindings, scope.copy());
    PatternBinder matcher = new PatternBinder(bindings, scope);
    QueryGraph pattern = matcher.bind(List.of(clause.part()), null, clause.at());
    List<Op.Write> creation = new ArrayList<>();
    creator.create(clause.part(), matcher.slots, creation);
    return new Op.Merge(pattern, creation, changes(clause.onCreate()), changes(clause.onMatch()));
  }

  List<Op.Write> changes(List<Clause.Change> changes) {
    ExpressionBinder expressions = new ExpressionBinder(bindings, scope);
    List<Op.Write> updates = new ArrayList<>();
    for (Clause.Change change : changes) {
      boolean isOfLabels =
          change.action() == Clause.Action.ADD_LABELS
              || change.action() == Clause.Action.REMOVE_LABELS;
      updates.add(
          new Op.Update(
              change.action(),
              isOfLabels
                  ? expressions.bind(
                      change.target(), Set.of(ValueType.NODE), "labels are set on a node")
                  : expressions.bind(
                      change.target(),
                      ValueType.ELEMENTS,
                      "properties are set on a node or a relationship"),
              isOfLabels ? expressions.bind(change.operand()) : properties(change.operand()),
              change.target().at()));
    }
    return updates;
  }

  /** For MERGE, it takes the slots that its search fills. */
  private void create(
      PatternPart part, Map<PatternPart.Element, Slot> merged, List<Op.Write> writes) {
    if (part.selector() != PatternPart.Selector.ALL) {
      throw CypherException.syntax(part.at(), "a shortest path cannot be created");
    }
    List<Slot> nodes =
        part.nodes().stream()
            .map(element -> node(element, part.links().isEmpty(), merged, writes))
            .toList();
    List<Term> path = Lists.newArrayList(nodes.get(0));
    for (int i = 0; i < part.links().size(); i++) {
      PatternPart.Link link = part.links().get(i);
      PatternPart.Element element = link.element();
      if (!(element.labels() instanceof LabelTest.Name type)
          || link.length() != null
          || (link.direction() == Direction.BOTH && merged.isEmpty())) {
        throw CypherException.syntax(
            element.at(), "a new relationship has one type, one direction and no length");
      }
      boolean pointsLeft = link.direction() == Direction.IN;
      Term properties = properties(element);
      Slot slot = declare(element, ValueType.RELATIONSHIP, merged);
      writes.add(
          new Op.CreateRelationship(
              slot,
              type.name(),
              nodes.get(pointsLeft ? i + 1 : i),
              nodes.get(pointsLeft ? i : i + 1),
              properties,
              element.at()));
      path.add(slot);
    }
    if (part.path() != null) {
      scope.declare(part.path(), PatternBinder.path(path, part.at()));
    }
  }

  private Slot node(
      PatternPart.Element element,
      boolean isAlone,
      Map<PatternPart.Element, Slot> merged,
      List<Op.Write> writes) {
    Slot known = PatternBinder.known(scope, element.variable(), ValueType.NODE);
    LabelTest labels = element.labels();
    if (known != null && !isAlone && labels == null && element.properties() == null) {
      return known;
    } else if (labels != null && !labels.isList(true)) {
      throw CypherException.syntax(
          element.at(), "a new node takes a plain list of labels, as in :A:B");
    }
    Term properties = properties(element);
    Slot slot = declare(element, ValueType.NODE, merged);
    writes.add(
        new Op.CreateNode(
            slot,
            Labels.join(labels == null ? List.of() : labels.names().toList()),
            properties,
            element.at()));
    return slot;
  }

  private Slot declare(
      PatternPart.Element element, ValueType type, Map<PatternPart.Element, Slot> merged) {
    Slot slot = merged.containsKey(element) ? merged.get(element) : bindings.slot(type);
    if (element.variable() != null) {
      scope.declare(element.variable(), slot);
    }
    return slot;
  }

  private Term properties(PatternPart.Element element) {
    if (element.where() != null) {
      throw CypherException.syntax(element.where().at(), "what is created takes no WHERE");
    }
    return element.properties() == null
        ? new Term.MapOf(List.of(), List.of())
        : properties(element.properties());
  }

  private Term properties(Expr map) {
    return new ExpressionBinder(bindings, scope)
        .bind(map, KEYED, "properties come from a map, a node or a relationship");
  }
}
