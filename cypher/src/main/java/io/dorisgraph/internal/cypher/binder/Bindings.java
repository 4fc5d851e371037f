package io.dorisgraph.internal.cypher.binder;

import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Statement;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the binders of one query share. */
final class Bindings {
  final Map<String, Procedure> procedures;
  final Map<String, Position> parameters = new LinkedHashMap<>();
  final List<QueryGraph> patterns = new ArrayList<>();

  boolean callsProcedures;
  boolean isSpread;
  private int width;

  Bindings(Map<String, Procedure> procedures) {
    this.procedures = procedures;
  }

  Term.Slot slot(ValueType type) {
    return new Term.Slot(width++, type, ValueType.ANY);
  }

  Term.Slot slotFor(Term value) {
    return new Term.Slot(width++, value.type(), value.memberType());
  }

  Term.Slot listSlot(ValueType members) {
    return new Term.Slot(width++, ValueType.LIST, members);
  }

  Statement statement(Block block) {
    return new Statement(block, width, parameters, callsProcedures, isSpread, patterns);
  }
}
