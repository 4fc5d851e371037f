package io.dorisgraph.internal.lowering;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.lowering.builder.Conditionals;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.plan.PlanElement;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** A table with the way to lower each kind of node, expression or condition. */
final class Dispatch<E extends PlanElement> {
  private final Map<Class<?>, BiConsumer<RelationBuilder, E>> table = new HashMap<>();

  <K extends E> Dispatch<E> add(Class<K> kind, BiConsumer<RelationBuilder, K> lowering) {
    table.put(kind, (builder, element) -> lowering.accept(builder, kind.cast(element)));
    return this;
  }

  /** For a kind that looks at what the current object is, which may differ from row to row. */
  <K extends E> Dispatch<E> addByShape(Class<K> kind, BiConsumer<RelationBuilder, K> lowering) {
    return add(
        kind,
        (builder, element) ->
            Conditionals.forEachShape(
                builder,
                () -> Subplans.correlation(element),
                each -> lowering.accept(each, element)));
  }

  void lower(RelationBuilder builder, E element) {
    requireNonNull(table.get(element.getClass()), element::toString).accept(builder, element);
  }

  Set<Class<?>> kinds() {
    return table.keySet();
  }
}
