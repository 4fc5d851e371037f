package io.dorisgraph.internal.cypher.function;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.function.CypherFunction.Body;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** All functions and operators, by their names in lower case. */
public final class Functions {
  /**
   * The most members of a list that is made, and a sixteenth of the most characters of a string.
   */
  static final long MAX_SIZE = Math.min(100_000_000, Runtime.getRuntime().maxMemory() / 128);

  private static final Functions ALL = new Functions();

  static {
    Operators.define(ALL);
    NumberFunctions.define(ALL);
    TextFunctions.define(ALL);
    ListFunctions.define(ALL);
    ElementFunctions.define(ALL);
    Conversions.define(ALL);
    TemporalFunctions.define(ALL);
  }

  private final Map<String, CypherFunction> byName = new HashMap<>();

  private Functions() {}

  public static Optional<CypherFunction> find(String name) {
    return Optional.ofNullable(ALL.byName.get(name));
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(ALL.byName.keySet());
  }

  static void checkSize(long size) {
    if (size > MAX_SIZE) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED, "a list or a string would be too large for the heap");
    }
  }

  void add(String name, ValueType result, Body body, Parameter... parameters) {
    byName.put(name, new CypherFunction(name, result, List.of(parameters), false, false, body));
  }

  void addVariadic(String name, ValueType result, Body body, Parameter each) {
    byName.put(name, new CypherFunction(name, result, List.of(each), true, false, body));
  }

  /** For one that may give another value each time. */
  void addRandom(String name, ValueType result, Body body, Parameter... parameters) {
    byName.put(name, new CypherFunction(name, result, List.of(parameters), false, true, body));
  }
}
