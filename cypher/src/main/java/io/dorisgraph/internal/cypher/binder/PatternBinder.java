package io.dorisgraph.internal.cypher.binder;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a query graph of the patterns of one clause, and declares their variables. */
final class PatternBinder {
  private static final int MAX_RELATIONSHIPS = 200;

  private final Bindings bindings;
  private final Scope scope;
  private final Set<Slot> nodes = new LinkedHashSet<>();
  private final List<QueryGraph.Relationship> relationships = new ArrayList<>();
  private final List<Term> predicates = new ArrayList<>();
  private final Set<Slot> declared = new LinkedHashSet<>();
  private final Set<String> relationshipNames = new HashSet<>();

  /** Those that wait until all variables have been declared. */
  private final List<Runnable> conditions = new ArrayList<>();

  /** The slot of each node and relationship, for MERGE. */
  final IdentityHashMap<PatternPart.Element, Slot> slots = new IdentityHashMap<>();

  PatternBinder(Bindings bindings, Scope scope) {
    this.bindings = bindings;
    this.scope = scope;
  }

  QueryGraph bind(List<PatternPart> parts, @Nullable Expr where, Position at) {
    parts.forEach(this::add);
    conditions.forEach(Runnable::run);
    if (nodes.size() + relationships.size() > 2 * MAX_RELATIONSHIPS + 1) {
      throw CypherException.unsupported(
          at, "patterns of more than " + MAX_RELATIONSHIPS + " relationships");
    }
    QueryGraph graph =
        new QueryGraph(
            List.copyOf(nodes),
            relationships,
            predicates,
            declared,
            bindings.slot(ValueType.INTEGER),
            at);
    bindings.patterns.add(graph);
    return where == null
        ? graph
        : graph.where(new ExpressionBinder(bindings, scope).condition(where));
  }

  /** The slot of a variable that is there already, and that must be of this type. */
  static @Nullable Slot known(Scope scope, Expr.@Nullable Variable variable, ValueType type) {
    Term known = variable == null ? null : scope.variables.get(variable.name());
    if (variable != null
        && known != null
        && !(known instanceof Slot && known.type().mayBe(Set.of(type)))) {
      throw CypherException.syntax(
          variable.at(),
          "the variable %s is %s, and cannot stand for %s here"
              .formatted(
                  Texts.quote(variable.name()), known.type().withArticle(), type.withArticle()));
    }
    return (Slot) known;
  }

  static Term path(List<Term> firstNodeAndLinks, Position at) {
    return new Term.Call(
        ElementFunctions.PATH, firstNodeAndLinks, ValueType.PATH, ValueType.ANY, at);
  }

  private void add(PatternPart part) {
    PatternPart.Length length = part.links().size() == 1 ? part.links().get(0).length() : null;
    if (part.selector() != PatternPart.Selector.ALL && (length == null || length.min() > 1)) {
      throw CypherException.syntax(
          part.at(),
          "a shortest path takes one relationship, with a length from 0 or 1, as in (a)-[*]-(b)");
    }
    Slot left = node(part.nodes().get(0));
    List<Term> path = Lists.newArrayList(left);
    for (int i = 0; i < part.links().size(); i++) {
      Slot right = node(part.nodes().get(i + 1));
      path.add(relationship(part.links().get(i), left, right, part.selector()));
      left = right;
    }
    if (part.path() != null) {
      if (part.links().isEmpty() && !declared.contains(left)) {
        // OPTIONAL MATCH needs a slot of its own to make the path null.
        Slot alias = declare(null, bindings.slot(ValueType.NODE));
        nodes.add(alias);
        predicates.add(Term.Call.test("=", part.at(), alias, left));
        path.set(0, alias);
      }
      scope.declare(part.path(), path(path, part.at()));
    }
  }

  private Slot node(PatternPart.Element element) {
    Slot known = known(scope, element.variable(), ValueType.NODE);
    Slot slot = known == null ? declare(element.variable(), bindings.slot(ValueType.NODE)) : known;
    nodes.add(slot);
    slots.put(element, slot);
    conditions.add(() -> predicates.addAll(conditions(element, element.labels(), slot)));
    return slot;
  }

  private Slot relationship(
      PatternPart.Link link, Slot left, Slot right, PatternPart.Selector selector) {
    PatternPart.Element element = link.element();
    Expr.Variable variable = element.variable();
    boolean isList = link.length() != null;
    Slot known = known(scope, variable, isList ? ValueType.LIST : ValueType.RELATIONSHIP);
    if (variable != null && !relationshipNames.add(variable.name())) {
      throw CypherException.syntax(
          variable.at(),
          "a pattern cannot take the relationship " + Texts.quote(variable.name()) + " twice");
    }
    Slot slot =
        declare(
            known == null ? variable : null,
            isList
                ? bindings.listSlot(ValueType.RELATIONSHIP)
                : bindings.slot(ValueType.RELATIONSHIP));
    if (known != null) {
      predicates.add(Term.Call.test("=", element.at(), slot, known));
    }
    if (known != null && !isList && !declared.contains(known)) {
      predicates.add(
          Term.Call.test(
              "in",
              element.at(),
              left,
              Term.Call.of(
                  "[…]",
                  element.at(),
                  Stream.of("startnode", "endnode")
                      .<Term>map(end -> Term.Call.of(end, element.at(), List.of(known)))
                      .toList())));
    }
    LabelTest test = element.labels();
    Set<String> types =
        test != null && test.isList(false)
            ? test.names().collect(ImmutableSet.toImmutableSet())
            : Set.of();
    relationships.add(
        new QueryGraph.Relationship(
            slot,
            left,
            right,
            link.direction(),
            types,
            link.length(),
            selector,
            relationships.isEmpty() ? slot.index() : relationships.get(0).clause()));
    slots.put(element, slot);
    conditions.add(
        () -> {
          Slot each = isList ? bindings.slot(ValueType.RELATIONSHIP) : slot;
          for (Term condition : conditions(element, types.isEmpty() ? test : null, each)) {
            predicates.add(
                isList
                    ? new Term.Iteration(
                        Expr.Iteration.Form.ALL, each, slot, condition, each, element.at())
                    : condition);
          }
        });
    return slot;
  }

  private Slot declare(Expr.@Nullable Variable variable, Slot slot) {
    declared.add(slot);
    if (variable != null) {
      scope.declare(variable, slot);
    }
    return slot;
  }

  private List<Term> conditions(
      PatternPart.Element element, @Nullable LabelTest labels, Slot slot) {
    List<Term> all = new ArrayList<>();
    Position at = element.at();
    if (labels != null) {
      all.add(new Term.HasLabels(slot, labels, at));
    }
    if (element.properties() instanceof Expr.MapOf map) {
      List<Term> values = new ExpressionBinder(bindings, scope).all(map.parts());
      for (int i = 0; i < values.size(); i++) {
        String key = map.keys().get(i);
        all.add(
            Term.Call.test(
                "=",
                at,
                key.equals(CypherElement.ID_KEY)
                    ? Term.Call.of("id", at, List.of(slot))
                    : new Term.Property(slot, key, at),
                values.get(i)));
      }
    } else if (element.properties() != null) {
      throw CypherException.syntax(
          element.properties().at(),
          "MATCH and MERGE need the keys spelled out, as in {name: $map.name}");
    }
    if (element.where() != null) {
      all.addAll(
          QueryGraph.conjuncts(
              new ExpressionBinder(
                      bindings,
                      element.variable() == null ? scope : scope.with(element.variable(), slot))
                  .condition(element.where())));
    }
    return all;
  }
}
