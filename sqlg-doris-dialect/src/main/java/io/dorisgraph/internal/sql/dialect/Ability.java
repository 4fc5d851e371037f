package io.dorisgraph.internal.sql.dialect;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.sql.plan.Operator;

/**
 * A behaviour of Doris that reads rest on. Each is probed when a graph opens, and has a second way
 * for a cluster that lacks it.
 */
public enum Ability implements ProbedAbility {
  TEXT_CONSTANTS("quoted text arrives as it was written", Ability.REFUSAL),
  TEXT_ORDER("texts compare by their bytes", Ability.REFUSAL),
  JOINS("semi and anti joins keep the right rows", Ability.REFUSAL),
  CASTS(
      "casts keep every digit, or give NULL",
      Operator.CAST,
      Operator.ATTRIBUTE,
      Operator.ATTRIBUTE_KIND),
  ARITHMETIC(
      "arithmetic and sums are exact",
      Operator.ADD,
      Operator.SUBTRACT,
      Operator.MULTIPLY,
      Operator.DIVIDE,
      Operator.ABS,
      Operator.CEIL,
      Operator.FLOOR,
      Operator.SQRT,
      Operator.LN,
      Operator.LEAST,
      Operator.GREATEST,
      Operator.SUM,
      Operator.SUM_BULK),
  TEXT_FUNCTIONS(
      "text functions count characters, and know no wildcards",
      Operator.CONCAT,
      Operator.CHAR_LENGTH,
      Operator.SUBSTRING,
      Operator.UPPER,
      Operator.LOWER,
      Operator.REVERSE,
      Operator.REPLACE,
      Operator.STARTS_WITH,
      Operator.ENDS_WITH,
      Operator.CONTAINS,
      Operator.JAVA_ORDER),
  PATTERNS(
      "regular expressions are RE2's",
      Operator.MATCHES,
      Operator.REMOVE_MATCHES,
      Operator.JAVA_ORDER,
      Operator.ATTRIBUTE_KIND,
      Operator.ATTRIBUTE_JSON),
  PACKING(
      "GROUP_CONCAT keeps every row, in order",
      Operator.PACK,
      Operator.PACK_IN_ORDER,
      Operator.CONCAT_IN_ORDER),
  DATES("days are counted as in the ISO calendar", Operator.EPOCH_DAY, Operator.DATE_OF_EPOCH_DAY),
  SERIES("explode_numbers counts from 0", Ability.JVM),
  RECURSION(
      "a recursive query runs each round to its end",
      "open-ended loops are unrolled, and sent again if they need more rounds"),
  JSON_ARRAYS(
      "a JSON array gives its length, and a member by a position that varies",
      Operator.ARRAY_LENGTH,
      Operator.ARRAY_MEMBER),
  JSON_PATHS(
      "a JSON path gives a member's own text",
      Operator.EXACT_FIELD,
      Operator.ARRAY_MEMBER,
      Operator.ATTRIBUTE,
      Operator.ATTRIBUTE_KIND,
      Operator.ATTRIBUTE_JSON),
  JSON_TYPES("JSON_TYPE gives the known names", Operator.ATTRIBUTE_KIND),
  VARIANT_TYPES(
      "VARIANT_TYPE tells how a path is stored",
      "another program's true and 1.0 are read as Doris prints them"),
  VARIANT_TYPE_NAMES("VARIANT_TYPE gives the known names", "the names that it gave are used"),
  VARIANT_PATHS("a VARIANT's path can be cast", "values are read from the document's text"),
  VARIANT_PASSES(
      "a VARIANT passes through outer joins, unions and windows",
      "documents become text where they are read"),
  STAGES_ONCE("a stage with several readers is computed once", Ability.JVM),
  STAGE_FILTERS(
      "one reader's runtime filter takes no rows from another",
      "statements with such a stage run without runtime filters"),
  ASSERT_TRUE("ASSERT_TRUE ends a statement", "JSON_PARSE is tried in its place"),
  JSON_PARSE_FAILS("JSON_PARSE of a bad text ends a statement", Ability.JVM);

  private static final String REFUSAL = "the graph does not open";
  private static final String JVM = "the steps that need it run in the JVM";

  private final String behaviour;
  private final String otherwise;
  private final ImmutableSet<Operator> operators;

  Ability(String behaviour, String otherwise) {
    this.behaviour = behaviour;
    this.otherwise = otherwise;
    this.operators = ImmutableSet.of();
  }

  /** An ability without which those operators are never sent. */
  Ability(String behaviour, Operator first, Operator... others) {
    this.behaviour = behaviour;
    this.otherwise = JVM;
    this.operators = Sets.immutableEnumSet(first, others);
  }

  @Override
  public String behaviour() {
    return behaviour;
  }

  @Override
  public String otherwise() {
    return otherwise;
  }

  /** Whether even the simplest read needs it. */
  public boolean isEssential() {
    return this == TEXT_CONSTANTS || this == TEXT_ORDER || this == JOINS;
  }

  boolean isNeededFor(Operator operator) {
    return operators.contains(operator);
  }
}
