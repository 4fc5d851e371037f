package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.ChooseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ClassFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TailGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsStringGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConcatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DedupLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LTrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LengthGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyKeyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RTrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RangeLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SubstringGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TailLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToLowerGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToUpperGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupCountSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.structure.T;

/** Hands each step to the class that compiles its family. */
final class Families {
  /** By exact class: a subclass may do something else. */
  private static final Map<Class<?>, BiConsumer<Pipeline, Step<?, ?>>> COMPILERS = new HashMap<>();

  static {
    add(GraphStep.class, SourceSteps::elements);
    add(InjectStep.class, SourceSteps::inject);
    add(
        ConstantStep.class,
        (pipeline, step) -> pipeline.moveTo(ConstantShape.of(step.getConstant())));

    byShape(VertexStep.class, HopSteps::fromVertex);
    byShape(EdgeVertexStep.class, HopSteps::toEnd);
    byShape(EdgeOtherVertexStep.class, HopSteps::toOtherEnd);

    byShape(PropertiesStep.class, PropertySteps::properties);
    byShape(PropertyMapStep.class, PropertyMapSteps::valueMap);
    byShape(ElementMapStep.class, PropertyMapSteps::elementMap);
    byShape(IdStep.class, pipeline -> PropertySteps.token(pipeline, T.id));
    byShape(LabelStep.class, pipeline -> PropertySteps.token(pipeline, T.label));
    byShape(PropertyKeyStep.class, pipeline -> PropertySteps.token(pipeline, T.key));
    byShape(PropertyValueStep.class, pipeline -> PropertySteps.token(pipeline, T.value));
    byShape(ElementStep.class, PropertySteps::element);

    byShape(HasStep.class, FilterSteps::has);
    byShape(IsStep.class, (pipeline, step) -> FilterSteps.is(pipeline, step.getPredicate()));
    byShape(ClassFilterStep.class, FilterSteps::byClass);
    add(
        TraversalFilterStep.class,
        (pipeline, step) -> Children.require(pipeline, step.getFilterTraversal(), true));
    add(DiscardStep.class, pipeline -> pipeline.filter(Literal.FALSE));
    add(NotStep.class, FilterSteps::not);
    add(AndStep.class, FilterSteps::and);
    add(OrStep.class, FilterSteps::or);
    add(WherePredicateStep.class, WhereSteps::predicate);
    add(WhereTraversalStep.class, WhereSteps::traversal);
    add(WhereTraversalStep.WhereStartStep.class, WhereSteps::start);
    add(WhereTraversalStep.WhereEndStep.class, WhereSteps::end);
    add(MatchStep.class, MatchSteps::match);

    byShape(SelectOneStep.class, SelectSteps::selectOne);
    byShape(SelectStep.class, SelectSteps::selectMany);
    add(ProjectStep.class, SelectSteps::project);
    add(PathStep.class, PathSteps::path);
    add(PathFilterStep.class, PathSteps::filter);

    add(TraversalMapStep.class, BranchSteps::map);
    add(TraversalFlatMapStep.class, BranchSteps::coalesce);
    add(CoalesceStep.class, BranchSteps::coalesce);
    add(LocalStep.class, BranchSteps::local);
    add(OptionalStep.class, BranchSteps::optional);
    add(UnionStep.class, BranchSteps::union);
    add(ChooseStep.class, ChooseSteps::branch);
    add(BranchStep.class, ChooseSteps::branch);
    add(RepeatStep.class, RepeatSteps::repeat);
    add(LoopsStep.class, RepeatSteps::loops);

    add(DedupGlobalStep.class, OrderSteps::dedup);
    add(OrderGlobalStep.class, OrderSteps::order);
    add(
        RangeGlobalStep.class,
        (pipeline, step) -> OrderSteps.range(pipeline, step.getLowRange(), step.getHighRange()));
    add(TailGlobalStep.class, (pipeline, step) -> OrderSteps.tail(pipeline, step.getLimit()));

    add(CountGlobalStep.class, GroupSteps::count);
    add(FoldStep.class, GroupSteps::fold);
    add(GroupCountStep.class, GroupSteps::groupCount);
    add(GroupStep.class, GroupSteps::group);
    add(SumGlobalStep.class, NumberSteps::sum);
    add(MeanGlobalStep.class, NumberSteps::mean);
    add(MinGlobalStep.class, NumberSteps::min);
    add(MaxGlobalStep.class, NumberSteps::max);

    byShape(UnfoldStep.class, CollectionSteps::unfold);
    byShape(CountLocalStep.class, CollectionSteps::count);
    byShape(OrderLocalStep.class, CollectionSteps::order);
    byShape(RangeLocalStep.class, CollectionSteps::range);
    byShape(TailLocalStep.class, CollectionSteps::tail);
    byShape(DedupLocalStep.class, CollectionSteps::dedup);
    byShape(SumLocalStep.class, pipeline -> CollectionSteps.reduce(pipeline, NumberSteps::sum));
    byShape(MeanLocalStep.class, pipeline -> CollectionSteps.reduce(pipeline, NumberSteps::mean));
    byShape(MinLocalStep.class, pipeline -> CollectionSteps.reduce(pipeline, NumberSteps::min));
    byShape(MaxLocalStep.class, pipeline -> CollectionSteps.reduce(pipeline, NumberSteps::max));

    add(AggregateStep.class, SideEffectSteps::aggregate);
    add(GroupCountSideEffectStep.class, SideEffectSteps::groupCount);
    add(GroupSideEffectStep.class, SideEffectSteps::group);
    add(SideEffectCapStep.class, SideEffectSteps::cap);
    add(SackStep.class, SackSteps::read);
    add(SackValueStep.class, SackSteps::update);
    add(MathStep.class, MathSteps::math);

    add(ConcatStep.class, StringSteps::concat);
    add(LengthGlobalStep.class, StringSteps::length);
    add(ToUpperGlobalStep.class, pipeline -> StringSteps.changeCase(pipeline, Operator.UPPER));
    add(ToLowerGlobalStep.class, pipeline -> StringSteps.changeCase(pipeline, Operator.LOWER));
    add(TrimGlobalStep.class, pipeline -> StringSteps.trim(pipeline, true, true));
    add(LTrimGlobalStep.class, pipeline -> StringSteps.trim(pipeline, true, false));
    add(RTrimGlobalStep.class, pipeline -> StringSteps.trim(pipeline, false, true));
    add(SubstringGlobalStep.class, StringSteps::substring);
    add(ReplaceGlobalStep.class, StringSteps::replace);
    add(AsStringGlobalStep.class, StringSteps::asString);
  }

  private Families() {}

  static void compile(Pipeline pipeline, Step<?, ?> step) {
    BiConsumer<Pipeline, Step<?, ?>> compiler = COMPILERS.get(step.getClass());
    if (compiler == null) {
      throw new Unsupported("it has no SQL form");
    }
    compiler.accept(pipeline, step);
  }

  private static <S> void add(Class<S> type, BiConsumer<Pipeline, S> compiler) {
    COMPILERS.put(type, (pipeline, step) -> compiler.accept(pipeline, type.cast(step)));
  }

  private static void add(Class<?> type, Consumer<Pipeline> compiler) {
    COMPILERS.put(type, (pipeline, step) -> compiler.accept(pipeline));
  }

  /** For a step that looks at what its input is, which may differ from row to row. */
  private static <S> void byShape(Class<S> type, BiConsumer<Pipeline, S> compiler) {
    COMPILERS.put(
        type,
        (pipeline, step) ->
            Choices.forEachShape(
                pipeline,
                () -> Children.needs(List.of(step)),
                each -> compiler.accept(each, type.cast(step))));
  }

  private static <S> void byShape(Class<S> type, Consumer<Pipeline> compiler) {
    byShape(type, (pipeline, step) -> compiler.accept(pipeline));
  }
}
