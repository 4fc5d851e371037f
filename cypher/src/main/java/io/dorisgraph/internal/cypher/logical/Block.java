package io.dorisgraph.internal.cypher.logical;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** Operations, each on the rows of the one before, and the columns that they give. */
public record Block(List<Op> ops, List<String> columns, List<Term.Slot> outputs) {
  /** All that it reads. */
  public List<Term> terms() {
    return ImmutableList.<Term>builder().addAll(Op.terms(ops)).addAll(outputs).build();
  }

  public boolean writes() {
    return ops.stream().anyMatch(Op::writes);
  }
}
