package io.dorisgraph.internal.gremlin.step;

import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;

/**
 * The value of a side effect whose steps ran as SQL, which stores nothing. It stands in the place
 * of the side effect's first value, so it is worked out only if the caller asks for it.
 */
public record DeferredSideEffect(Supplier<?> start, Supplier<?> value) implements Supplier<Object> {
  /** Has the side effect take its value from the supplier, when it is first read. */
  public static void put(TraversalSideEffects effects, String key, Supplier<?> value) {
    restart(effects, key, new DeferredSideEffect(start(effects, key), value));
  }

  /** A copy in which no step has added anything yet. */
  public static TraversalSideEffects atStart(TraversalSideEffects effects) {
    TraversalSideEffects copy = effects.clone();
    effects.keys().forEach(key -> restart(copy, key, start(effects, key)));
    return copy;
  }

  /** What gives the side effect's first value. */
  public static Supplier<?> start(TraversalSideEffects effects, String key) {
    Supplier<?> supplier = effects.getSupplier(key);
    return supplier instanceof DeferredSideEffect deferred ? deferred.start : supplier;
  }

  @Override
  public Object get() {
    return value.get();
  }

  @SuppressWarnings("unchecked")
  private static void restart(TraversalSideEffects effects, String key, Supplier<?> supplier) {
    BinaryOperator<Object> reducer = effects.getReducer(key);
    effects.remove(key);
    effects.register(key, (Supplier<Object>) supplier, reducer);
  }
}
