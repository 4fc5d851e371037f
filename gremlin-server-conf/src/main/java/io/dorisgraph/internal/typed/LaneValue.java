package io.dorisgraph.internal.typed;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.columnar.ArrowOutput;
import io.dorisgraph.internal.columnar.ColumnarType;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.value.Kind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;

/**
 * One value of each row, in the lanes of a {@link Scalar}. A value that is not of its column's
 * type, or that has no lane of its own, is made an object as in any other result.
 */
final class LaneValue {
  /** Copies a row's value to a position, and returns how many bytes of text it had. */
  interface Copier {
    int copy(int row, int to);
  }

  private interface Setter {
    void set(int row, int to);
  }

  private final Scalar value;
  private final Expr present;
  private final ColumnTyping typing;
  private final boolean isMember;

  /** Takes its column's typing, and whether it is a member of a list. */
  LaneValue(Part part, ColumnTyping typing, boolean isMember) {
    this.value = (Scalar) part.shape();
    this.present = part.present();
    this.typing = typing;
    this.isMember = isMember;
  }

  IntPredicate presentIn(Lanes lanes) {
    return lanes.holds(present);
  }

  /** Notes the types in those rows of a batch that have its field. */
  void note(Lanes lanes, IntPredicate hasField) {
    IntPredicate isPresent = hasField.and(presentIn(lanes));
    IntFunction<Kind> kinds = lanes.kinds(value.kind());
    IntToLongFunction integers = lanes.integers(value.integer());
    VarCharVector texts = lanes.vector(value.text()) instanceof VarCharVector own ? own : null;
    for (int row = 0, size = lanes.size(); row < size; row++) {
      if (!isPresent.test(row)) {
        continue;
      }
      switch (kinds.apply(row)) {
        case NULL -> {}
        case BOOLEAN -> typing.note(ColumnarType.BOOLEAN);
        case BYTE, SHORT, INTEGER -> typing.note(ColumnarType.INTEGER);
        case LONG -> typing.noteLong(integers.applyAsLong(row));
        case FLOAT -> typing.note(ColumnarType.FLOAT);
        case DOUBLE -> typing.note(ColumnarType.DOUBLE);
        case STRING -> typing.note(ColumnarType.VARCHAR);
        case DATE_TIME -> {
          if (texts != null && InstantTexts.isTimestamp(texts, row)) {
            typing.note(ColumnarType.TIMESTAMPTZ);
          } else {
            text(lanes, row);
          }
        }
        default -> text(lanes, row);
      }
    }
  }

  /** The lane that is this column as it stands, if every row of the batch has its value there. */
  @Nullable FieldVector whole(Lanes lanes, FieldVector target) {
    Kind kind =
        target instanceof VarCharVector
            ? Kind.STRING
            : target instanceof Float8Vector ? Kind.DOUBLE : Kind.LONG;
    FieldVector lane =
        lanes.vector(
            kind == Kind.STRING
                ? value.text()
                : kind == Kind.DOUBLE ? value.real() : value.integer());
    IntPredicate isPresent = lanes.holds(present);
    IntFunction<Kind> kinds = lanes.kinds(value.kind());
    return lane != null
            && lane.getClass() == target.getClass()
            && lanes.all(row -> isPresent.test(row) && kinds.apply(row) == kind)
        ? lane
        : null;
  }

  /** For the rows that have the value. */
  Copier copier(Lanes lanes, ArrowOutput out, FieldVector target) {
    IntFunction<Kind> kinds = lanes.kinds(value.kind());
    Copier asObject =
        fixed(
            (row, to) ->
                out.set(target, to, isMember ? text(lanes, row) : typing.fitted(text(lanes, row))));
    Map<Kind, Copier> byKind = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      Optional.ofNullable(direct(kind, lanes, target))
          .ifPresent(copier -> byKind.put(kind, copier));
    }
    return (row, to) -> byKind.getOrDefault(kinds.apply(row), asObject).copy(row, to);
  }

  @CanIgnoreReturnValue
  private JsonNode text(Lanes lanes, int row) {
    Object object = value.read(lanes.row(row));
    return isMember ? typing.member(object) : typing.cell(object);
  }

  private @Nullable Copier direct(Kind kind, Lanes lanes, FieldVector target) {
    if (Scalar.WHOLE.contains(kind) && target instanceof BaseIntVector numbers) {
      IntToLongFunction integers = lanes.integers(value.integer());
      return fixed((row, to) -> numbers.setWithPossibleTruncate(to, integers.applyAsLong(row)));
    } else if (lanes.vector(value.real()) instanceof Float8Vector reals
        && Scalar.FRACTIONAL.contains(kind)) {
      if (kind == Kind.DOUBLE && target instanceof Float8Vector doubles) {
        return fixed((row, to) -> doubles.setSafe(to, reals.get(row)));
      }
      return target instanceof Float4Vector floats
          ? fixed((row, to) -> floats.setSafe(to, (float) reals.get(row)))
          : null;
    }
    return lanes.vector(value.text()) instanceof VarCharVector texts
        ? fromText(kind, texts, target)
        : null;
  }

  private static @Nullable Copier fromText(Kind kind, VarCharVector texts, FieldVector target) {
    if (kind == Kind.STRING && target instanceof VarCharVector strings) {
      return (row, to) -> {
        int start = texts.getStartOffset(row);
        int length = texts.getEndOffset(row) - start;
        strings.setSafe(to, start, length, texts.getDataBuffer());
        return length;
      };
    } else if (kind == Kind.BOOLEAN && target instanceof BitVector flags) {
      return fixed(
          (row, to) ->
              flags.setSafe(
                  to, texts.getDataBuffer().getByte(texts.getStartOffset(row)) == 't' ? 1 : 0));
    }
    return kind == Kind.DATE_TIME && target instanceof TimeStampVector times
        ? fixed((row, to) -> times.setSafe(to, InstantTexts.micros(texts, row)))
        : null;
  }

  private static Copier fixed(Setter copy) {
    return (row, to) -> {
      copy.set(row, to);
      return 0;
    };
  }
}
