package io.dorisgraph.internal.executor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.function.Evaluators;
import io.dorisgraph.internal.executor.function.RowTest;
import io.dorisgraph.internal.executor.operator.Accumulate;
import io.dorisgraph.internal.executor.operator.Branches;
import io.dorisgraph.internal.executor.operator.Count;
import io.dorisgraph.internal.executor.operator.Distinct;
import io.dorisgraph.internal.executor.operator.Expand;
import io.dorisgraph.internal.executor.operator.Filter;
import io.dorisgraph.internal.executor.operator.Fold;
import io.dorisgraph.internal.executor.operator.Frontier;
import io.dorisgraph.internal.executor.operator.Group;
import io.dorisgraph.internal.executor.operator.GroupCount;
import io.dorisgraph.internal.executor.operator.LateralJoin;
import io.dorisgraph.internal.executor.operator.Loop;
import io.dorisgraph.internal.executor.operator.Moves;
import io.dorisgraph.internal.executor.operator.Reduce;
import io.dorisgraph.internal.executor.operator.Trails;
import io.dorisgraph.internal.executor.operator.VertexScan;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.VertexTable;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the nodes of one plan, and follows what is known of the rows from each to the next. */
final class PlanCompiler {
  private static final Predicate<Execution> NEVER = execution -> false;
  private static final Predicate<Execution> ALWAYS = execution -> true;

  /** Where a plan stands. */
  private enum Place {
    ROOT,
    /** It is told of the end of its rows, and so may hold some back. */
    CHILD,
    /** It must pass each row on at once, as the body of a loop does. */
    STREAM
  }

  private final Compilation compilation;
  private final Place place;

  /** Whether what takes the plan's results ignores their order. */
  private final boolean endsOrderFree;

  private final Pipeline pipeline = new Pipeline();

  private Content content;

  /** Whether the rows have an order that Gremlin defines. For a list of ids, its length decides. */
  private Predicate<Execution> isOrdered;

  private boolean mayRepeat;
  private boolean hasVariables;

  /** Whether the rows are at edges that their last move has reached by a hop. */
  private boolean hasHoppedToEdges;

  private int compiledNodes;

  private PlanCompiler(
      Compilation compilation,
      Place place,
      boolean endsOrderFree,
      Content content,
      Predicate<Execution> isOrdered) {
    this.compilation = compilation;
    this.place = place;
    this.endsOrderFree = endsOrderFree;
    this.content = content;
    this.isOrdered = isOrdered;
  }

  static PlanCompiler root(Compilation compilation) {
    return new PlanCompiler(compilation, Place.ROOT, false, Content.PLAIN, NEVER);
  }

  /**
   * For a plan that runs for each row on its own. Takes whether only its having a result matters.
   */
  static PlanCompiler forEachRow(Compilation compilation, Content content, boolean onlyTested) {
    return new PlanCompiler(compilation, Place.CHILD, onlyTested, content, NEVER);
  }

  /** That of the plan's results. */
  Content content() {
    return content;
  }

  /** If {@link #compile} has thrown {@link Uncovered}, the index of the node that it is about. */
  int compiledNodes() {
    return compiledNodes;
  }

  Operator compile(Plan plan) {
    List<Node> nodes = plan.nodes();
    int lastReader =
        place != Place.ROOT || compilation.keepsLabels
            ? Integer.MAX_VALUE
            : nodes.size()
                - 1
                - Iterables.indexOf(
                    Lists.reverse(nodes), node -> !Compilation.namesReadIn(node).isEmpty());
    while (compiledNodes < nodes.size()) {
      compilation.countNode();
      if (hasVariables && compiledNodes > lastReader) {
        pipeline.add(Trails.FORGET, Pipeline.Role.STREAMING);
        hasVariables = false;
      }
      List<Node> rest = nodes.subList(compiledNodes, nodes.size());
      mergeBefore(rest);
      if (closeCycle(rest)) {
        compiledNodes++;
      } else {
        add(rest.get(0), rest.subList(1, rest.size()));
      }
      compiledNodes++;
    }
    return place == Place.ROOT ? pipeline.parallel() : pipeline.serial();
  }

  /** Merges equal rows before a node that does much for each. */
  private void mergeBefore(List<Node> rest) {
    if (!mayRepeat
        || !content.equals(Content.VERTEX)
        || compilation.keepsPaths
        || place == Place.STREAM
        || isCheap(rest)) {
      return;
    }
    Predicate<Execution> keepsOrder = ignoresOrder(rest) ? NEVER : isOrdered;
    boolean mergesAll = place == Place.ROOT && !hasVariables && keepsOrder == NEVER;
    pipeline.add(
        (execution, next) ->
            keepsOrder.test(execution) ? next : new Frontier(execution, next, false),
        mergesAll
            ? Pipeline.Role.FRONTIER
            : keepsOrder == NEVER ? Pipeline.Role.STREAMING : Pipeline.Role.OTHER);
    mayRepeat = false;
  }

  /** Whether the first of these nodes takes a run of vertices as fast as merging them would. */
  private boolean isCheap(List<Node> rest) {
    Node node = rest.get(0);
    if (node instanceof Node.Expand hop) {
      return rest.size() > 1
          && hop.edgeFilters().isEmpty()
          && (rest.get(1).equals(ExpressionCompiler.COUNT)
              || Cycles.closing(hop, rest.get(1)) != null);
    } else if (node instanceof Node.SemiJoin join) {
      return Cycles.closing(join.plan()) != null;
    } else if (node instanceof Node.AntiJoin join) {
      return Cycles.closing(join.plan()) != null;
    } else if (node instanceof Node.GroupCount count) {
      return columnKey(count.key()) != null;
    } else if (node instanceof Node.Bind bind) {
      return !compilation.isRead(bind.variable());
    }
    return node instanceof Node.Filter
        || node instanceof Node.Distinct
        || node instanceof Node.Limit
        || node instanceof Node.Aggregate;
  }

  /**
   * Whether the results of these last nodes of the plan are the same for any order of their rows.
   */
  private boolean ignoresOrder(List<Node> rest) {
    for (Node node : rest) {
      if (node instanceof Node.GroupCount || node instanceof Node.Aggregate) {
        return !node.equals(new Node.Aggregate(Node.Aggregate.Function.LIST));
      }
      boolean keepsAnyOfEqualRows =
          node.equals(new Node.Distinct(List.of(Expression.CURRENT))) && !compilation.hasTrails;
      if (!keepsAnyOfEqualRows && Plan.of(node).hasBarrier()) {
        return false;
      }
    }
    return endsOrderFree;
  }

  private boolean closeCycle(List<Node> rest) {
    Cycles.Closing closing =
        rest.size() < 2 || compilation.keepsPaths ? null : Cycles.closing(rest.get(0), rest.get(1));
    if (closing != null) {
      compilation.needs.addAll(IndexPart.edges(closing.hop().labels()));
      move(Expand.into(closing.hop(), closing.variable()), Content.VERTEX);
    }
    return closing != null;
  }

  private void add(Node node, List<Node> following) {
    ExpressionCompiler expressions = new ExpressionCompiler(compilation, content);
    if (node instanceof Node.Barrier barrier) {
      barrier(barrier, following, expressions);
    } else if (node instanceof Node.Scan scan) {
      scan(scan, following);
    } else if (node instanceof Node.Values values
        && place == Place.ROOT
        && compiledNodes == 0
        && values.objects().stream().allMatch(each -> Values.isImmutable(each.value()))) {
      move(
          Moves.constants(Lists.transform(values.objects(), Expression.Constant::value)),
          Content.PLAIN);
      isOrdered = ALWAYS;
    } else if (node instanceof Node.Expand hop) {
      expand(hop, following);
    } else if (node instanceof Node.Endpoint end
        && (end.side() != Node.Endpoint.Side.OTHER || hasHoppedToEdges)) {
      move(Moves.endpoint(end.side()), Content.VERTEX);
    } else if (node instanceof Node.Properties properties && properties.valuesOnly()) {
      values(properties, expressions);
    } else if (node instanceof Node.Unwind) {
      move(Moves.unwind(), content);
      isOrdered = ALWAYS;
    } else if (node instanceof Node.Project project) {
      ExpressionCompiler.Value value = expressions.value(project.value());
      move(Moves.project(value.evaluator()), value.content());
    } else if (node instanceof Node.Filter filter) {
      stream(new Filter(expressions.test(filter.condition())));
    } else if (node instanceof Node.SemiJoin join) {
      stream(new Filter(expressions.exists(List.of(join.plan()), true)));
    } else if (node instanceof Node.AntiJoin join) {
      stream(new Filter(expressions.exists(List.of(join.plan()), false)));
    } else if (node instanceof Node.Bind bind) {
      bind(bind.variable(), new ExpressionCompiler.Value(Evaluators.CURRENT, content), true);
    } else if (node instanceof Node.Let let) {
      bind(let.variable(), expressions.value(let.value()), false);
    } else {
      nested(node, following, expressions);
    }
  }

  private void scan(Node.Scan scan, List<Node> following) {
    boolean isFirst = place == Place.ROOT && compiledNodes == 0;
    Expression ids = scan.ids();
    if ((scan.isStart() && !isFirst) || (scan.entity() == Entity.EDGE && ids != null)) {
      throw new Uncovered();
    } else if (scan.entity() == Entity.EDGE) {
      compilation.needs.add(IndexPart.ALL_EDGES);
      move(Expand.allEdges(), Content.of(List.of(IndexPart.ALL_EDGES)));
      return;
    }
    List<Condition.Test> filters =
        following.stream()
            .takeWhile(node -> node instanceof Node.Filter || node instanceof Node.Bind)
            .flatMap(
                node ->
                    node instanceof Node.Filter filter
                            && filter.condition() instanceof Condition.Test test
                        ? Stream.of(test)
                        : Stream.empty())
            .toList();
    pipeline.add(
        new VertexScan(ids, filters), isFirst ? Pipeline.Role.SOURCE : Pipeline.Role.STREAMING);
    arriveAt(Content.VERTEX);
    mayRepeat = !isFirst;
    if (ids != null) {
      isOrdered =
          isOrdered.or(execution -> ((List<?>) requireNonNull(execution.argument(ids))).size() > 1);
    }
  }

  private void expand(Node.Expand hop, List<Node> following) {
    Content edges = Content.of(IndexPart.edges(hop.labels()));
    compilation.needs.addAll(edges.tables());
    List<RowTest.Factory> filters =
        hop.edgeFilters().stream().map(new ExpressionCompiler(compilation, edges)::test).toList();
    boolean isCounted =
        filters.isEmpty() && ExpressionCompiler.COUNT.equals(Iterables.getFirst(following, null));
    move(
        isCounted ? Expand.counting(hop) : new Expand(hop, filters),
        hop.target() == Entity.EDGE ? edges : Content.VERTEX);
    hasHoppedToEdges = hop.target() == Entity.EDGE;
  }

  private void values(Node.Properties properties, ExpressionCompiler expressions) {
    if (properties.keys().size() == 1) {
      expressions.needColumn(properties.keys().get(0));
      move(Moves.values(properties.keys().get(0)), Content.PLAIN);
    } else {
      compilation.need(content, IndexPart::rows);
      move(
          Moves.values(key -> properties.allKeys() || properties.keys().contains(key)),
          Content.PLAIN);
    }
  }

  private void bind(String variable, ExpressionCompiler.Value value, boolean isLabel) {
    compilation.variables.merge(variable, value.content(), Content::or);
    if (compilation.isRead(variable)) {
      stream(Trails.bind(variable, value.evaluator(), isLabel));
      hasVariables = true;
    }
  }

  private void barrier(Node.Barrier node, List<Node> following, ExpressionCompiler expressions) {
    if (node instanceof Node.Distinct distinct) {
      List<Evaluator.Factory> keys =
          ExpressionCompiler.evaluators(expressions.values(distinct.keys()));
      Evaluator.Factory key =
          keys.size() == 1
              ? keys.get(0)
              : Evaluators.map(
                  IntStream.range(0, keys.size()).mapToObj(Integer::toString).toList(), keys, true);
      pipeline.add(
          (execution, next) ->
              new Distinct(execution, key == Evaluators.CURRENT ? null : key.open(execution), next),
          Pipeline.Role.OTHER);
      mayRepeat &= key != Evaluators.CURRENT;
    } else if (place == Place.STREAM) {
      throw new Uncovered();
    } else if (node instanceof Node.Limit limit) {
      pipeline.add(ExpressionCompiler.limit(limit), Pipeline.Role.OTHER);
    } else if (node instanceof Node.Sort sort) {
      long wanted =
          Iterables.getFirst(
                      Iterables.filter(following, each -> !(each instanceof Node.Bind)), node)
                  instanceof Node.Limit limit
              ? ExpressionCompiler.limit(limit).end()
              : Long.MAX_VALUE;
      // Tied rows at the same object differ in their trails, and a page must not depend on a race.
      boolean isMergeable = isOrdered == NEVER && !compilation.hasTrails;
      pipeline.add(
          expressions.sort(sort, wanted, isOrdered),
          isMergeable ? Pipeline.Role.MERGEABLE : Pipeline.Role.OTHER);
      isOrdered = ALWAYS;
    } else if (node instanceof Node.Accumulate accumulate
        && accumulate.kind() == Node.Accumulate.Kind.KEYS
        && place == Place.ROOT
        && compilation.isWhole) {
      ExpressionCompiler.Value key = expressions.value(accumulate.key());
      compilation.variables.merge(accumulate.name(), key.content(), Content::or);
      pipeline.add(new Accumulate(accumulate.name(), key.evaluator()), Pipeline.Role.OTHER);
    } else if (node instanceof Node.Cap cap
        && cap.collections().size() == 1
        && place == Place.ROOT
        && compilation.isWhole) {
      ExpressionCompiler.Value value = expressions.value(cap.collections().get(0).value());
      reduce(Accumulate.cap(value.evaluator()), false, value.content());
    } else if (node instanceof Node.Reduction
        && !(compilation.isInLoop() && following.stream().anyMatch(PlanCompiler::countsRounds))) {
      reduction(node, expressions);
    } else {
      throw new Uncovered();
    }
  }

  private void reduction(Node node, ExpressionCompiler expressions) {
    if (node instanceof Node.Aggregate aggregate) {
      switch (aggregate.function()) {
        case COUNT -> reduce((execution, next) -> new Count(next), true, Content.PLAIN);
        case LIST -> reduce(Fold::new, false, content);
        default -> reduce(new Reduce(aggregate.function()), false, Content.PLAIN);
      }
    } else if (node instanceof Node.GroupCount count) {
      ExpressionCompiler.Value key = expressions.value(count.key());
      Function<VertexTable, @Nullable PropertyColumn> column = columnKey(count.key());
      reduce(
          (execution, next) ->
              new GroupCount(
                  execution,
                  key.evaluator().open(execution),
                  column == null ? null : column.apply(execution.vertices()),
                  next),
          true,
          key.content().somePart());
    } else {
      group((Node.Group) node, expressions);
    }
  }

  /**
   * TinkerPop reduces a group as a whole only from its first barrier on, and only for some of
   * those.
   */
  private void group(Node.Group group, ExpressionCompiler expressions) {
    List<Node> nodes = group.value().nodes();
    int first = Iterables.indexOf(nodes, Node::isBarrier);
    int aggregate = Iterables.indexOf(nodes, Node.Aggregate.class::isInstance);
    if (aggregate < 0
        || group.value().slice(0, first).hasBarrier()
        || (first < aggregate && !(nodes.get(first) instanceof Node.Distinct))) {
      throw new Uncovered();
    }
    ExpressionCompiler.Value key = expressions.value(group.key());
    PlanCompiler value = new PlanCompiler(compilation, Place.CHILD, false, content, isOrdered);
    Operator reduction = value.compile(group.value());
    reduce(
        new Group(key.evaluator(), reduction, first == nodes.size() - 1),
        false,
        key.content().or(value.content).somePart());
  }

  /** The nodes that hold plans. */
  private void nested(Node node, List<Node> following, ExpressionCompiler expressions) {
    if (node instanceof Node.LateralJoin join) {
      lateral(List.of(join.plan()), LateralJoin.Kind.PLAIN);
    } else if (node instanceof Node.OptionalJoin join && !join.plan().hasBarrier()) {
      lateral(List.of(join.plan()), LateralJoin.Kind.OPTIONAL);
    } else if (node instanceof Node.Coalesce coalesce) {
      lateral(coalesce.plans(), LateralJoin.Kind.COALESCING);
    } else if (node instanceof Node.Union union && !union.isStart()) {
      branches(union.branches(), null, union.branchByBranch(), following);
    } else if (node instanceof Node.IfElse choice) {
      branches(
          choice.branches(),
          expressions.test(choice.condition()),
          choice.branchByBranch(),
          following);
    } else if (node instanceof Node.Loop loop && place != Place.STREAM) {
      loop(loop, following);
    } else {
      throw new Uncovered();
    }
  }

  private void lateral(List<Plan> plans, LateralJoin.Kind kind) {
    List<PlanCompiler> compilers =
        plans.stream().map(plan -> forEachRow(compilation, content, false)).toList();
    stream(new LateralJoin(compileAll(compilers, plans, kind == LateralJoin.Kind.OPTIONAL), kind));
    if (kind == LateralJoin.Kind.COALESCING) {
      arriveAt(content);
    }
  }

  private void branches(
      List<Plan> plans,
      RowTest.@Nullable Factory choice,
      boolean branchByBranch,
      List<Node> following) {
    boolean isOrderFree = ignoresOrder(following);
    // A branch may hold rows back only where its results need not come row by row.
    Place inner =
        place == Place.STREAM || !(branchByBranch || isOrderFree) ? Place.STREAM : Place.CHILD;
    List<PlanCompiler> compilers =
        plans.stream()
            .map(plan -> new PlanCompiler(compilation, inner, isOrderFree, content, isOrdered))
            .toList();
    boolean oneByOne = branchByBranch && !isOrderFree && place != Place.STREAM;
    boolean reduces =
        plans.stream()
            .anyMatch(
                plan ->
                    Trees.find(plan, Node.Reduction.class).findAny().isPresent()
                        && plan.hasBarrier());
    boolean streams = !oneByOne && plans.stream().noneMatch(Plan::hasBarrier);
    pipeline.add(
        new Branches(compileAll(compilers, plans, false), choice, oneByOne, reduces),
        streams ? Pipeline.Role.STREAMING : Pipeline.Role.OTHER);
    isOrdered = ALWAYS;
  }

  /** Afterwards the rows are as any of the plans leaves them, or also as they are now. */
  private List<Operator> compileAll(
      List<PlanCompiler> compilers, List<Plan> plans, boolean mayStay) {
    List<Operator> operators = new ArrayList<>();
    content = mayStay ? content : Content.PLAIN;
    for (int i = 0; i < plans.size(); i++) {
      PlanCompiler compiler = compilers.get(i);
      operators.add(compiler.compile(plans.get(i)));
      content = content.or(compiler.content);
      hasVariables |= compiler.hasVariables;
      isOrdered = compiler.isOrdered == NEVER ? isOrdered : ALWAYS;
    }
    mayRepeat = true;
    hasHoppedToEdges = false;
    return operators;
  }

  private void loop(Node.Loop loop, List<Node> following) {
    Predicate<Execution> together =
        loop.breadthFirst() || ignoresOrder(following) ? ALWAYS : isOrdered.negate();
    PlanCompiler body = new PlanCompiler(compilation, Place.STREAM, false, content, isOrdered);
    pipeline.add(
        compilation.inLoop(
            loop,
            number ->
                new Loop(
                    number,
                    compileAll(List.of(body), List.of(loop.body()), true).get(0),
                    check(loop.until()),
                    check(loop.emit()),
                    together)),
        Pipeline.Role.OTHER);
    isOrdered = ALWAYS;
  }

  private Loop.@Nullable Check check(Node.Loop.@Nullable Check check) {
    return check == null
        ? null
        : new Loop.Check(
            new ExpressionCompiler(compilation, content).test(check.condition()), check.before());
  }

  private void stream(Operator operator) {
    pipeline.add(operator, Pipeline.Role.STREAMING);
  }

  private void move(Operator operator, Content next) {
    stream(operator);
    arriveAt(next);
    mayRepeat = true;
  }

  private void reduce(Operator operator, boolean isMergeable, Content next) {
    pipeline.add(operator, isMergeable ? Pipeline.Role.MERGEABLE : Pipeline.Role.OTHER);
    arriveAt(next);
    isOrdered = NEVER;
    mayRepeat = false;
    hasVariables = false;
  }

  private void arriveAt(Content next) {
    if (compilation.keepsPaths) {
      stream(Trails.EXTEND_PATH);
    }
    content = next;
    compilation.visited = compilation.visited.or(next.somePart());
    hasHoppedToEdges = false;
  }

  private static boolean countsRounds(Node node) {
    return Trees.find(node, Expression.LoopCount.class).findAny().isPresent();
  }

  /** The column that gives a vertex this key, if there is one. */
  private static @Nullable Function<VertexTable, @Nullable PropertyColumn> columnKey(
      Expression key) {
    if (key instanceof Expression.Property property) {
      return vertices -> vertices.column(property.key());
    }
    return key.equals(new Expression.Token(Expression.Token.Name.LABEL))
        ? VertexTable::labels
        : null;
  }
}
