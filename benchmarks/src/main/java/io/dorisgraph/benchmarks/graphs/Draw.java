package io.dorisgraph.benchmarks.graphs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** The values of one query's parameters, by name. */
public record Draw(Map<String, Object> values) {
  public String text(String name) {
    return (String) get(name);
  }

  public List<String> texts(String name) {
    return ((List<?>) get(name)).stream().map(Object::toString).toList();
  }

  public Object get(String name) {
    return requireNonNull(values.get(name), name);
  }
}
