package io.dorisgraph.internal.process.compile;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConcatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SubstringGlobalStep;

/** The steps on strings. Each gives null for null. */
final class StringSteps {
  private static final ImmutableSet<Kind> KINDS = Sets.immutableEnumSet(Kind.NULL, Kind.STRING);

  /** What {@link Character#isWhitespace} holds of, in the syntax of RE2. */
  private static final String SPACES =
      IntStream.rangeClosed(0, Character.MAX_VALUE)
          .filter(Character::isWhitespace)
          .mapToObj(point -> "\\x{" + Integer.toHexString(point) + "}")
          .collect(joining("", "[", "]+"));

  private StringSteps() {}

  static void concat(Pipeline pipeline, ConcatStep<?> step) {
    List<Scalar> parts = new ArrayList<>(List.of(input(pipeline, pipeline.current())));
    for (Traversal<?, ?> child : step.getLocalChildren()) {
      Part part = Children.first(pipeline, child);
      Expr assumed = Assumptions.assume(pipeline, part.present());
      parts.add(
          input(pipeline, part.shape())
              .mapValues(lane -> lane instanceof Literal ? lane : Exprs.when(assumed, lane)));
    }
    Optional.ofNullable(step.getStringArgsResult())
        .ifPresent(text -> parts.add(input(pipeline, ConstantShape.of(text))));
    // Whether nothing but nulls gives null depends, in TinkerPop, on the traversers before.
    Expr assumed =
        Assumptions.assume(
            pipeline, Exprs.or(Lists.transform(parts, part -> part.is(Set.of(Kind.STRING)))));
    List<Expr> texts =
        Lists.transform(
            parts,
            part ->
                part.kinds().contains(Kind.NULL)
                    ? Exprs.coalesce(part.text(), Literal.of(""))
                    : part.text());
    pipeline.moveTo(
        Scalar.ofString(
            Exprs.when(assumed, new Call(Operator.CONCAT, SqlType.TEXT, texts)),
            parts.stream().anyMatch(Scalar::wide)));
  }

  static void length(Pipeline pipeline) {
    Scalar input = input(pipeline, pipeline.current());
    Set<Kind> kinds =
        input.kinds().contains(Kind.NULL)
            ? Sets.immutableEnumSet(Kind.NULL, Kind.INTEGER)
            : Set.of(Kind.INTEGER);
    Expr kind =
        Exprs.choose(
            input.is(Set.of(Kind.STRING)), Scalar.tag(Kind.INTEGER), Scalar.tag(Kind.NULL));
    pipeline.moveTo(
        new Scalar(
            kinds,
            kind,
            length(withoutPairs(pipeline, input)),
            Scalar.NO_REAL,
            Scalar.NO_TEXT,
            false));
  }

  /** Beyond ASCII, and in some languages even there, Java's rules for case are its own. */
  static void changeCase(Pipeline pipeline, Operator upperOrLower) {
    if (!"iI".toUpperCase(Locale.getDefault()).equals("II")
        || !"iI".toLowerCase(Locale.getDefault()).equals("ii")) {
      throw new Unsupported("the default locale has rules of its own for case");
    }
    Scalar input = input(pipeline, pipeline.current());
    moveTo(
        pipeline,
        input,
        Exprs.apply(upperOrLower, without(pipeline, input, "[^\\x00-\\x7F]")),
        false);
  }

  static void trim(Pipeline pipeline, boolean left, boolean right) {
    Scalar input = input(pipeline, pipeline.current());
    String pattern =
        Stream.of(left ? "^" + SPACES : "", right ? SPACES + "$" : "")
            .filter(side -> !side.isEmpty())
            .collect(joining("|"));
    moveTo(
        pipeline,
        input,
        Exprs.apply(Operator.REMOVE_MATCHES, input.text(), Literal.of(pattern)),
        input.wide());
  }

  static void substring(Pipeline pipeline, SubstringGlobalStep<?, ?> step) {
    Scalar input = input(pipeline, pipeline.current());
    Expr text = withoutPairs(pipeline, input);
    if (step.getStart() < 0 || (step.getEnd() != null && step.getEnd() < 0)) {
      // TinkerPop divides by the length.
      text =
          Exprs.when(
              Assumptions.assume(pipeline, Exprs.fails(Exprs.equal(text, Literal.of("")))), text);
    }
    text = pipeline.store(text);
    Expr start = pipeline.store(index(text, step.getStart()));
    Expr end = step.getEnd() == null ? length(text) : index(text, step.getEnd());
    Expr count =
        Exprs.apply(Operator.GREATEST, Exprs.apply(Operator.SUBTRACT, end, start), Literal.of(0));
    moveTo(
        pipeline,
        input,
        Exprs.apply(Operator.SUBSTRING, text, Exprs.apply(Operator.ADD, start, Literal.ONE), count),
        input.wide());
  }

  static void replace(Pipeline pipeline, ReplaceGlobalStep<?, ?> step) {
    Scalar input = input(pipeline, pipeline.current());
    Scalar part =
        input(pipeline, ConstantShape.of(Steps.optionalField(step, "oldChar").orElse("")));
    Scalar replacement =
        input(pipeline, ConstantShape.of(Steps.optionalField(step, "newChar").orElse(null)));
    boolean changes = !part.text().equals(Literal.of("")) && !replacement.equals(Scalar.NULL);
    moveTo(
        pipeline,
        input,
        changes
            ? Exprs.apply(Operator.REPLACE, input.text(), part.text(), replacement.text())
            : input.text(),
        input.wide() || replacement.wide());
  }

  static void asString(Pipeline pipeline) {
    Scalar input =
        Assumptions.narrow(
            pipeline,
            Scalar.require(pipeline.current()),
            Sets.union(Scalar.WHOLE, Set.of(Kind.STRING, Kind.BOOLEAN, Kind.UNIQUE_ID)));
    pipeline.moveTo(
        Scalar.ofString(
            Exprs.coalesce(input.text(), Exprs.cast(input.integer(), SqlType.TEXT)), input.wide()));
  }

  private static Scalar input(Pipeline pipeline, Shape shape) {
    return Assumptions.narrow(pipeline, Scalar.require(shape), KINDS);
  }

  private static void moveTo(Pipeline pipeline, Scalar input, Expr text, boolean wide) {
    pipeline.moveTo(
        new Scalar(input.kinds(), input.kind(), Scalar.NO_INTEGER, Scalar.NO_REAL, text, wide));
  }

  private static Expr index(Expr text, int index) {
    return index < 0
        ? Exprs.apply(
            Operator.GREATEST,
            Exprs.apply(Operator.ADD, length(text), Literal.of(index)),
            Literal.of(0))
        : Exprs.apply(Operator.LEAST, length(text), Literal.of(index));
  }

  private static Expr length(Expr text) {
    return Exprs.cast(new Call(Operator.CHAR_LENGTH, SqlType.INTEGER, text), SqlType.INTEGER);
  }

  /** Java counts a supplementary character twice. */
  private static Expr withoutPairs(Pipeline pipeline, Scalar input) {
    return input.wide() ? without(pipeline, input, "[\\x{10000}-\\x{10FFFF}]") : input.text();
  }

  private static Expr without(Pipeline pipeline, Scalar input, String characters) {
    Expr clean = Exprs.fails(Exprs.test(Operator.MATCHES, input.text(), Literal.of(characters)));
    return Exprs.when(Assumptions.assume(pipeline, clean), input.text());
  }
}
