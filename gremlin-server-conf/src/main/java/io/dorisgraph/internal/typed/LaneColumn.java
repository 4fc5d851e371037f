package io.dorisgraph.internal.typed;

import io.dorisgraph.internal.columnar.ArrowOutput;
import io.dorisgraph.internal.columnar.OutputColumn;
import io.dorisgraph.internal.gremlin.ColumnarRead;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.jspecify.annotations.Nullable;

/** One column of the results, made from the lanes of a value, or of the members of a list. */
final class LaneColumn {
  /** Copies a row's cell, and returns how many bytes of text it had. */
  interface Copier {
    int copy(int row);
  }

  private final String name;
  private final ColumnarRead.Field field;
  private final List<LaneValue> values;
  private final ColumnTyping typing = new ColumnTyping();
  private long firstRow = -1;

  LaneColumn(String name, ColumnarRead.Field field) {
    this.name = name;
    this.field = field;
    this.values =
        field.members().stream()
            .map(member -> new LaneValue(member, typing, field.isList()))
            .toList();
    if (field.isList()) {
      typing.noteList();
    }
  }

  String name() {
    return name;
  }

  /** The first row that has it, or -1. */
  long firstRow() {
    return firstRow;
  }

  OutputColumn column(String shown) {
    return typing.column(shown);
  }

  /** Takes a batch, and the number of rows before it. */
  void note(Lanes lanes, long before) {
    IntPredicate isPresent = lanes.holds(field.present());
    if (firstRow < 0) {
      IntStream.range(0, lanes.size())
          .filter(isPresent)
          .findFirst()
          .ifPresent(row -> firstRow = before + row);
    }
    values.forEach(value -> value.note(lanes, isPresent));
  }

  /** The lane that is this column as it stands, if there is one. */
  @Nullable FieldVector whole(Lanes lanes, FieldVector target) {
    return field.isList() ? null : values.get(0).whole(lanes, target);
  }

  /** Takes the place of this column among those that are written. */
  Copier copier(Lanes lanes, ArrowOutput out, int index) {
    IntPredicate isPresent = lanes.holds(field.present());
    if (!field.isList()) {
      LaneValue.Copier value = values.get(0).copier(lanes, out, out.column(index));
      return row -> isPresent.test(row) ? value.copy(row, out.row()) : 0;
    }
    ListVector lists = (ListVector) out.column(index);
    List<IntPredicate> present = values.stream().map(value -> value.presentIn(lanes)).toList();
    List<LaneValue.Copier> members =
        values.stream().map(value -> value.copier(lanes, out, lists.getDataVector())).toList();
    return row -> {
      if (!isPresent.test(row)) {
        return 0;
      }
      int first = lists.startNewValue(out.row());
      int size = 0;
      int bytes = 0;
      for (int i = 0; i < members.size(); i++) {
        if (present.get(i).test(row)) {
          bytes += members.get(i).copy(row, first + size++);
        }
      }
      lists.endValue(out.row(), size);
      return bytes;
    };
  }
}
