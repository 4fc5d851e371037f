package io.dorisgraph.internal.plan;

import java.util.List;

/**
 * A test of one value, by Gremlin's rules: numbers compare by size whatever their types, and values
 * of different types are only ever unequal.
 */
public sealed interface ValuePredicate extends PlanElement {
  /**
   * Compares the value with one operand.
   *
   * @param asIds whether a number or a UUID on either side counts as its string
   */
  record Comparison(Operator operator, Expression operand, boolean asIds)
      implements ValuePredicate {}

  /** All terms hold. */
  record And(List<ValuePredicate> terms) implements ValuePredicate {}

  /** Some term holds. */
  record Or(List<ValuePredicate> terms) implements ValuePredicate {}

  /** The term does not hold. */
  record Not(ValuePredicate term) implements ValuePredicate {}

  /** How a value is compared with an operand. */
  enum Operator {
    EQ,
    NEQ,
    LT,
    LTE,
    GT,
    GTE,
    /** The operand is a collection. */
    WITHIN,
    WITHOUT,
    STARTING_WITH,
    NOT_STARTING_WITH,
    ENDING_WITH,
    NOT_ENDING_WITH,
    CONTAINING,
    NOT_CONTAINING,
    /** The operand is one of Java's regular expressions, and some part of the value matches. */
    REGEX,
    NOT_REGEX,
    /** The operand is a type, or the name of one. */
    TYPE_OF;

    public boolean isAboutText() {
      return switch (this) {
        case EQ, NEQ, LT, LTE, GT, GTE, WITHIN, WITHOUT, TYPE_OF -> false;
        default -> true;
      };
    }
  }
}
