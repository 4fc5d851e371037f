package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Needs;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Rejoin;
import io.dorisgraph.internal.process.scalar.Pairs;
import io.dorisgraph.internal.process.scalar.Predicates;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.value.Kind;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** {@code where}, with a predicate on labels or with a traversal from one label to another. */
final class WhereSteps {

  /** Numbers and UUIDs that meet an id are left to the JVM, which spells them as Java does. */
  private static final ImmutableSet<Kind> KINDS_BESIDE_IDS =
      Sets.immutableEnumSet(Kind.NULL, Kind.BOOLEAN, Kind.STRING, Kind.DATE_TIME);

  private final Pipeline pipeline;
  private final WherePredicateStep<?> step;
  private final Iterator<String> keys;
  private int position;

  private WhereSteps(Pipeline pipeline, WherePredicateStep<?> step) {
    this.pipeline = pipeline;
    this.step = step;
    // The predicate itself holds its labels only until the step has first run in the JVM.
    this.keys = Steps.<List<String>>optionalField(step, "selectKeys").orElseThrow().iterator();
  }

  static void predicate(Pipeline pipeline, WherePredicateStep<?> step) {
    WhereSteps where = new WhereSteps(pipeline, step);
    Shape subject =
        step.getStartKey()
            .map(where::modulated)
            .orElseGet(
                () -> Children.keep(pipeline, Children.first(pipeline, where.nextModulator())));
    P<?> predicate = step.getPredicate().orElseThrow();
    if (predicate instanceof ConnectiveP
        || predicate instanceof NotP
        || !(testOf(predicate) instanceof Contains contains)) {
      pipeline.filter(where.test(subject, predicate));
      return;
    }
    Rejoin.require(
        pipeline,
        where.search(subject, where.nextOperand(), predicate),
        contains == Contains.within);
  }

  static void traversal(Pipeline pipeline, WhereTraversalStep<?> step) {
    Children.require(pipeline, step.getLocalChildren().get(0), true);
  }

  static void start(Pipeline pipeline, WhereTraversalStep.WhereStartStep<?> step) {
    Step<?, ?> last =
        Iterables.getLast(
            Iterables.filter(
                Steps.of(step.getTraversal()), each -> !(each instanceof ProfileStep)));
    if (last instanceof WhereTraversalStep.WhereEndStep end) {
      Shape expected = Scopes.require(pipeline, end, Iterables.getOnlyElement(end.getScopeKeys()));
      pipeline.setTrail(pipeline.trail().bind(expected(end), expected));
    }
    pipeline.moveTo(
        step.getScopeKeys().isEmpty()
            ? pipeline.current()
            : Scopes.require(pipeline, step, Iterables.getOnlyElement(step.getScopeKeys())));
  }

  static void end(Pipeline pipeline, WhereTraversalStep.WhereEndStep step) {
    Part expected = pipeline.trail().bindings().get(expected(step));
    if (expected == null || !expected.isCertain()) {
      throw new Unsupported("its traversal reduces before its last label");
    }
    requireEqual(pipeline, expected.shape());
  }

  /** The name under which a traverser keeps the object that it must be at in the step. */
  static String expected(Step<?, ?> end) {
    return Graph.Hidden.hide("where" + Iterables.getOnlyElement(((Scoping) end).getScopeKeys()));
  }

  /** Keeps the traversers that are at the object. TinkerPop fails on those that are at null. */
  static void requireEqual(Pipeline pipeline, Shape expected) {
    Shape current =
        pipeline
            .current()
            .mapShapes(
                shape ->
                    shape instanceof Scalar value ? Assumptions.notNull(pipeline, value) : shape);
    pipeline.filter(Pairs.areEqual(current, expected));
  }

  private Expr test(Shape subject, P<?> predicate) {
    if (predicate instanceof ConnectiveP<?> connective) {
      List<Expr> terms =
          connective.getPredicates().stream().map(part -> test(subject, part)).toList();
      return connective instanceof AndP ? Exprs.and(terms) : Exprs.or(terms);
    } else if (predicate instanceof NotP<?> not && !(not.negate() instanceof ConnectiveP)) {
      return Exprs.fails(test(subject, not.negate()));
    } else if (testOf(predicate) instanceof Compare comparison) {
      return compare(pipeline, subject, comparison, nextOperand(), kindsFor(predicate));
    } else if (testOf(predicate) instanceof Contains contains) {
      Expr within = Rejoin.exists(search(subject, nextOperand(), predicate));
      return contains == Contains.within ? within : Exprs.fails(within);
    }
    throw new Unsupported("its predicate is no comparison, and neither within() nor without()");
  }

  /** A child that has a result if the collection holds the subject. */
  private Pipeline search(Shape subject, Shape collection, P<?> predicate) {
    if (!CollectionSteps.isCollection(collection)) {
      throw new Unsupported("it looks within something that is no collection");
    }
    Pipeline child = pipeline.childOn(Part.of(new EntryShape(subject, collection)), Needs.NOTHING);
    if (collection instanceof ConstantShape constant && subject instanceof Scalar value) {
      Object members = constant.objects().get(0);
      boolean onIds = predicate.getBiPredicate() instanceof IdComparison;
      child.filter(
          Predicates.test(
              onIds ? Assumptions.narrow(child, value, KINDS_BESIDE_IDS) : value,
              P.test(
                  Contains.within,
                  onIds ? IdComparison.asIds(Contains.within, members) : members)));
    } else {
      child.detach();
      child.moveTo(collection);
      CollectionSteps.unfold(child);
      child.filter(compare(child, subject, Compare.eq, child.current(), kindsFor(predicate)));
    }
    return child;
  }

  private static Object testOf(P<?> predicate) {
    Object test = predicate.getBiPredicate();
    return test instanceof IdComparison onIds ? onIds.test() : test;
  }

  private static Set<Kind> kindsFor(P<?> predicate) {
    return predicate.getBiPredicate() instanceof IdComparison ? KINDS_BESIDE_IDS : Pairs.KINDS;
  }

  private static Expr compare(
      Pipeline pipeline, Shape left, Compare comparison, Shape right, Set<Kind> kinds) {
    UnaryOperator<Shape> comparable =
        shape -> shape instanceof Scalar value ? Assumptions.narrow(pipeline, value, kinds) : shape;
    Expr result =
        Pairs.compare(left.mapShapes(comparable), comparison, right.mapShapes(comparable));
    // A hop that must come back to known vertices can look their edges up.
    return comparison == Compare.eq
            && left instanceof VertexShape one
            && right instanceof VertexShape other
        ? Exprs.and(result, pipeline.compilation().restriction(one.id(), other.id()))
        : result;
  }

  private Shape nextOperand() {
    if (!keys.hasNext()) {
      throw new Unsupported("it compares a label with itself");
    }
    return modulated(keys.next());
  }

  private Shape modulated(String key) {
    return Children.keep(
        pipeline,
        Children.firstOn(pipeline, Part.of(Scopes.require(pipeline, step, key)), nextModulator()));
  }

  private Traversal<?, ?> nextModulator() {
    return Children.at(step.getLocalChildren(), position++);
  }
}
