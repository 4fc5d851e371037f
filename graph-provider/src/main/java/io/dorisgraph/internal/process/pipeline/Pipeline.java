package io.dorisgraph.internal.process.pipeline;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Payload;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.FirstOfEach;
import io.dorisgraph.internal.sql.plan.Frontier;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The traversers after the steps compiled so far: a relation with a row for each, or for several
 * that are alike. It carries everything that a later step might ask for, and pruning drops the
 * rest.
 *
 * <p>A child traversal has a pipeline of its own, which starts out <em>attached</em>: for as long
 * as it has at most one traverser for each of its parent's, it computes in the rows of its
 * <em>host</em>, and its filters only add to a condition. To do more it must {@link #detach}. Then
 * it runs once for each distinct input, whose columns are its <em>scope</em>, and {@link Rejoin}
 * brings its results back.
 */
public final class Pipeline {
  private static final int MAX_PARTS = 10_000;

  final Compilation compilation;
  private final @Nullable Pipeline parent;
  private final Needs needs;

  /** The rows of the host that have a traverser for this child to start with. */
  private final Expr entry;

  /** While attached, the rows of the host that still have one. Otherwise null. */
  private @Nullable Expr guard;

  private Relation relation = Constants.UNIT;
  private Expr bulk = Literal.ONE;
  private RowOrder order = RowOrder.NONE;
  private Trail trail;
  private boolean mayRepeat;
  private boolean whole;
  private boolean forked;
  private boolean empty;

  List<Column> scope = List.of();

  /** A row for each value of the scope, for a reduction to start again from. A child has none. */
  @Nullable Relation starts;

  /** The distinct inputs that a detached child began with. */
  Relation domain = Constants.UNIT;

  final Map<Column, Payload> payloads = new HashMap<>();
  final List<Doubt> doubts = new ArrayList<>();

  /** In the body of a {@code repeat()}: what its steps remember of earlier loops. */
  private @Nullable ListMultimap<Object, Relation> memory;

  public Pipeline(Compilation compilation) {
    this(
        compilation,
        null,
        Needs.NOTHING,
        Literal.TRUE,
        Trail.start(compilation.initialSack, false));
    this.starts = Constants.UNIT;
    this.whole = compilation.context.whole();
  }

  private Pipeline(
      Compilation compilation, @Nullable Pipeline parent, Needs needs, Expr entry, Trail trail) {
    this.compilation = compilation;
    this.parent = parent;
    this.needs = needs;
    this.entry = entry;
    this.trail = trail;
  }

  /** A child that is given the traverser of each row in which the condition holds. */
  public Pipeline child(Needs childNeeds, Expr condition) {
    Pipeline child = new Pipeline(compilation, this, childNeeds, condition, trail);
    child.guard = condition;
    child.whole = true;
    return child;
  }

  /** A child that is given a new traverser for an object. */
  public Pipeline childOn(Part object, Needs childNeeds) {
    Pipeline child = child(childNeeds, object.present());
    child.trail = Trail.start(compilation.initialSack, true);
    child.moveTo(object.shape());
    return child;
  }

  /** A copy of the traversers, which goes its own way. */
  public Pipeline fork() {
    Pipeline fork = new Pipeline(compilation, parent, needs, entry, trail);
    fork.setRelation(share(), bulk);
    fork.order = order;
    fork.mayRepeat = mayRepeat;
    fork.whole = whole && memory == null;
    fork.forked = true;
    fork.empty = empty;
    fork.scope = scope;
    fork.starts = starts;
    fork.payloads.putAll(payloads);
    return fork;
  }

  public Compilation compilation() {
    return compilation;
  }

  public Context context() {
    return compilation.context;
  }

  public Columns columns() {
    return compilation.columns;
  }

  // The traverser.

  public Trail trail() {
    return trail;
  }

  public void setTrail(Trail other) {
    trail = other;
  }

  public Shape current() {
    if (!trail.here().part().isCertain()) {
      throw new Unsupported("it has no input");
    }
    return trail.here().shape();
  }

  public void moveTo(Shape shape) {
    checkSize(shape);
    trail = trail.moveTo(shape.mapValues(this::store), compilation.tracksPath);
    mayRepeat |= shape instanceof ElementShape;
  }

  /** An object that holds its input twice, as project('a', 'b') does, doubles with each step. */
  private static void checkSize(Shape shape) {
    AtomicInteger parts = new AtomicInteger();
    var unused =
        shape.mapShapes(
            part -> {
              if (parts.incrementAndGet() > MAX_PARTS) {
                throw new Unsupported("its result has more than " + MAX_PARTS + " parts");
              }
              return part;
            });
  }

  public void label(Set<String> labels) {
    labels.forEach(label -> trail = trail.label(label));
  }

  // What can be done to one row at a time, attached or not.

  public void filter(Expr condition) {
    if (guard == null) {
      relation = relation.where(condition);
      empty |= condition.equals(Literal.FALSE);
    } else {
      guard = Exprs.and(guard, condition);
    }
  }

  /** Computes a value once, so that what it was computed from need not be carried on. */
  public Expr store(Expr value) {
    return store(stem(value.type()), value);
  }

  public Expr store(String name, Expr value) {
    return value instanceof Call ? column(name, value) : value;
  }

  public Column column(String name, Expr value) {
    Column column = columns().next(name, value.type());
    Pipeline host = host();
    host.relation = new Extend(host.relation, column, value);
    return column;
  }

  static String stem(SqlType type) {
    return switch (type) {
      case BOOLEAN -> "holds";
      case TEXT -> "text";
      case DOCUMENT -> "plain";
      default -> "number";
    };
  }

  // Attaching and detaching.

  public boolean isAttached() {
    return guard != null;
  }

  /** The pipeline in whose rows this one computes: itself, unless it is attached. */
  Pipeline host() {
    return guard == null ? this : requireNonNull(parent).host();
  }

  /** The condition that a row of the host has a traverser, given that the parent's has. */
  Expr guard() {
    return guard == null ? Literal.TRUE : guard;
  }

  /** The condition that a row of the host has a traverser. */
  Expr live() {
    return guard == null ? Literal.TRUE : Exprs.and(requireNonNull(parent).live(), guard);
  }

  /** Gets rows of its own. Of the host's columns it keeps only those of the traverser. */
  public void detach() {
    detach(true);
  }

  /** Without the current object, all traversers that are otherwise alike are one input. */
  public void detach(boolean needsCurrent) {
    if (guard == null) {
      return;
    }
    List<Shape> given = trail.mapShapes(Elements::bare).needed(needs, needsCurrent);
    Stream<Column> passes = store("passes", Exprs.holds(guard)).columns();
    scope = Stream.concat(given.stream().flatMap(Shape::key), passes).distinct().toList();
    List<Column> carried =
        Stream.concat(scope.stream(), given.stream().flatMap(Shape::columns)).distinct().toList();
    Expr live = store("live", live());
    domain =
        scope.isEmpty()
            ? Constants.UNIT
            : new FirstOfEach(
                host().share().where(live),
                scope,
                Set.copyOf(carried),
                List.of(),
                carried,
                columns().next("place", SqlType.INTEGER));
    guard = null;
    relation = domain;
    empty = false;
    filter(Literal.of(!live.equals(Literal.FALSE)));
    mayRepeat = false;
  }

  /** Goes back to one row for each input, whether it has had results or not. */
  void rewind() {
    if (starts == null) {
      guard = entry;
    } else {
      relation = starts;
    }
    bulk = Literal.ONE;
    order = RowOrder.NONE;
    payloads.clear();
    empty = false;
    mayRepeat = false;
  }

  /** Whether these are the traversal's own traversers, rather than a child's or a branch's. */
  public boolean isMainLine() {
    return parent == null && !forked;
  }

  // What needs rows of the pipeline's own.

  public Relation relation() {
    checkState(guard == null, "The pipeline is attached");
    return relation;
  }

  /** The rows, which from now on may be read in several places. */
  Relation share() {
    relation = Shared.of(relation());
    return relation;
  }

  /** Whether it is plain that no traverser is left. */
  public boolean isEmpty() {
    return guard == null ? empty : guard.equals(Literal.FALSE);
  }

  void setEmpty(boolean value) {
    empty = value;
  }

  /** How many traversers a row stands for. */
  public Expr bulk() {
    return bulk;
  }

  public void setRelation(Relation rows, Expr rowBulk) {
    relation = rows;
    bulk = rowBulk;
  }

  public void multiplyBulk(Expr factor) {
    bulk = store("bulk", Exprs.times(bulk, factor));
  }

  public RowOrder order() {
    return order;
  }

  public void setOrder(RowOrder other) {
    order = other;
  }

  public void join(Join.Type type, Relation right, Expr condition) {
    compilation.countJoin();
    relation =
        type == Join.Type.INNER && relation().equals(Constants.UNIT)
            ? right.where(condition)
            : new Join(type, relation(), right, condition);
  }

  /** Says whether many rows may hold the same element. */
  public void setMayRepeat(boolean value) {
    mayRepeat = value;
  }

  /** Whether TinkerPop too would have a bulk of 1 for each of these traversers. */
  public boolean hasSingleTraversers() {
    return isAttached()
        || (!mayRepeat && bulk.equals(Literal.ONE) && current() instanceof ElementShape);
  }

  /** Merges the rows that are alike, before each of them is joined. */
  public void merge() {
    if (mayRepeat && !compilation.pathsDiffer && !isEmpty()) {
      Column merged = columns().next("bulk", SqlType.INTEGER);
      setRelation(new Frontier(relation(), relation.columns(), bulk, merged), merged);
      mayRepeat = false;
    }
  }

  /** Makes ready for a hop. Fetching a vertex's properties again is cheaper than carrying them. */
  public void travelLight() {
    payloads.clear();
    order = order.firmPart();
    merge();
  }

  // Steps that see more than one traverser.

  /** Refuses a step that needs all traversers at once, if they are not here. */
  public void requireWhole() {
    if (!whole) {
      throw new Unsupported(
          isMainLine() && !context().whole()
              ? "it needs all of the traversal, and an earlier step runs in the JVM"
              : "it would see only some of the traversers at a time");
    }
  }

  /** Compiles steps that TinkerPop gives the traversers to in portions of its own choosing. */
  public void inPortions(Runnable steps) {
    boolean was = whole;
    whole = false;
    steps.run();
    whole = was;
  }

  /** Compiles the body of a {@code repeat()}, whose steps are not reset between its loops. */
  public void remembering(ListMultimap<Object, Relation> loopMemory, Runnable body) {
    if (memory != null) {
      inPortions(body);
      return;
    }
    memory = loopMemory;
    body.run();
    memory = null;
  }

  public Optional<ListMultimap<Object, Relation>> memory() {
    return Optional.ofNullable(memory);
  }
}
