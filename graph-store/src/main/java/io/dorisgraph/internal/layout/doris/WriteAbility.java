package io.dorisgraph.internal.layout.doris;

import io.dorisgraph.internal.sql.dialect.ProbedAbility;

/**
 * A behaviour of Doris that writes rest on. {@link WriteProber} tries each on the cluster. One that
 * cannot be tried without an earlier one counts as lacking too.
 */
public enum WriteAbility implements ProbedAbility {
  ROW_COUNTS("an INSERT reports its own rows"),
  JSON_OBJECTS("JSON can be inserted into a VARIANT undamaged"),
  TRANSACTIONS("a transaction takes several merge-on-write tables"),
  ALL_OR_NOTHING(
      "a transaction shows nothing before COMMIT, all after it, and none after ROLLBACK"),
  LABELS("one transaction at a time has a label"),
  DELETE_MARKERS("a transaction removes a row by a delete marker"),
  TARGET_JOINS("an INSERT in a transaction can read its own table"),
  JSON_CASTS("JSON arrives undamaged through CAST(... AS JSON)", "it is inserted as a string"),
  DELETES("a transaction takes a DELETE", "events that have been moved to the lake stay in Doris"),
  EMPTY_STRINGS("a VARIANT keeps an empty string", "a property that holds one is refused");

  private final String behaviour;
  private final String otherwise;
  private final boolean essential;

  WriteAbility(String behaviour) {
    this(behaviour, "every write is refused", true);
  }

  WriteAbility(String behaviour, String otherwise) {
    this(behaviour, otherwise, false);
  }

  WriteAbility(String behaviour, String otherwise, boolean essential) {
    this.behaviour = behaviour;
    this.otherwise = otherwise;
    this.essential = essential;
  }

  @Override
  public String behaviour() {
    return behaviour;
  }

  @Override
  public String otherwise() {
    return otherwise;
  }

  /** Whether nothing can be written without it. */
  public boolean isEssential() {
    return essential;
  }
}
