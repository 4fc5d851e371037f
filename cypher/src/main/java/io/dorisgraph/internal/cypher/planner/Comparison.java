package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.value.CypherElement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A predicate that compares an element, its id or one of its properties with something that does
 * not depend on that element.
 *
 * @param key null for the element itself, or {@link CypherElement#ID_KEY}
 */
record Comparison(Slot element, @Nullable String key, String operator, Term operand) {
  private static final ImmutableMap<String, String> MIRRORED =
      ImmutableMap.of("=", "=", "<>", "<>", "<", ">", "<=", ">=", ">", "<", ">=", "<=");
  private static final ImmutableSet<String> ONE_WAY =
      ImmutableSet.of("in", "starts with", "ends with", "contains");

  /** Null unless it is such a predicate on one of these elements. */
  static @Nullable Comparison of(Term predicate, Set<Slot> elements) {
    if (!(predicate instanceof Term.Call call)
        || !(MIRRORED.containsKey(call.name()) || ONE_WAY.contains(call.name()))
        || predicate.isRandom()) {
      return null;
    }
    Comparison straight = of(call.parts().get(0), call.name(), call.parts().get(1), elements);
    String mirrored = MIRRORED.get(call.name());
    return straight != null || mirrored == null
        ? straight
        : of(call.parts().get(1), mirrored, call.parts().get(0), elements);
  }

  private static @Nullable Comparison of(
      Term subject, String operator, Term operand, Set<Slot> elements) {
    boolean isId = !subject.argumentsOf("id").isEmpty();
    Term owner = isId || subject instanceof Term.Property ? subject.parts().get(0) : subject;
    return owner instanceof Slot slot && elements.contains(slot) && !operand.slots().contains(slot)
        ? new Comparison(
            slot,
            isId
                ? CypherElement.ID_KEY
                : subject instanceof Term.Property property ? property.key() : null,
            operator,
            operand)
        : null;
  }

  boolean listsValues() {
    return operator.equals("=") || operator.equals("in");
  }

  boolean isOfId() {
    return CypherElement.ID_KEY.equals(key);
  }
}
