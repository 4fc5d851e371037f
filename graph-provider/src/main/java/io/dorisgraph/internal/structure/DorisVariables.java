package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.layout.table.VariableTable;
import io.dorisgraph.internal.value.Values;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.GraphVariableHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;

/** The variables of a world. A change is stored at once, whatever becomes of the transaction. */
record DorisVariables(VariableTable table) implements Graph.Variables {
  @Override
  public Set<String> keys() {
    return Collections.unmodifiableSet(table.all().keySet());
  }

  @Override
  @SuppressWarnings("unchecked")
  public <R> Optional<R> get(String key) {
    return Optional.ofNullable((R) table.all().get(key));
  }

  @Override
  public Map<String, Object> asMap() {
    return Collections.unmodifiableMap(table.all());
  }

  @Override
  public void set(String key, Object value) {
    GraphVariableHelper.validateVariable(key, value);
    if (!Values.isSupported(value)) {
      throw Graph.Variables.Exceptions.dataTypeOfVariableValueNotSupported(value);
    }
    table.set(key, value);
  }

  @Override
  public void remove(String key) {
    table.remove(key);
  }

  @Override
  public String toString() {
    return StringFactory.graphVariablesString(this);
  }
}
