package io.dorisgraph.internal.language;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;

/**
 * Gives a code and plain words to the failure of one of TinkerPop's steps on a value that it cannot
 * take. A program that calls the steps itself gets TinkerPop's own exception.
 */
public final class StepFailures {
  private static final String STEPS = "org.apache.tinkerpop.gremlin.process.traversal.step.";
  private static final Pattern STEP =
      Pattern.compile(
          Pattern.quote(STEPS) + "(?!util)\\w+\\.(\\w+?)(?:Global|Local|SideEffect|Start)?Step\\b");

  /** The JVM's message. */
  private static final Pattern CAST =
      Pattern.compile("class (\\S+) cannot be cast to class (\\S+)");

  private static final ImmutableSet<String> NAMES =
      Stream.of(GraphTraversal.class.getMethods())
          .map(Method::getName)
          .collect(ImmutableSet.toImmutableSet());

  /** The steps whose classes are called otherwise. */
  private static final ImmutableMap<String, String> OTHER_NAMES =
      ImmutableMap.<String, String>builder()
          .put("vertex", "a hop such as out()")
          .put("edgeVertex", "outV(), inV() or bothV()")
          .put("edgeOtherVertex", "otherV()")
          .put("properties", "values() or properties()")
          .put("propertyMap", "valueMap() or propertyMap()")
          .put("propertyKey", "key()")
          .put("propertyValue", "value()")
          .put("addProperty", "property()")
          .put("addVertex", "addV()")
          .put("addEdge", "addE()")
          .put("mergeElement", "mergeV() or mergeE()")
          .put("sackValue", "sack()")
          .buildOrThrow();

  private StepFailures() {}

  /** Gives nothing for a failure of another kind. */
  public static Optional<DorisGraphException> explain(Throwable thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof ClassCastException cast && mayBeOfAStep(cast)) {
        return Optional.of(wrongType(cast));
      } else if ((cause instanceof IllegalArgumentException
              || cause instanceof IllegalStateException)
          && isThrownByAStep(cause)) {
        return Optional.of(
            invalid(requireNonNullElse(cause.getMessage(), cause.toString()), cause));
      }
    }
    return Optional.empty();
  }

  static DorisGraphException wrongType(ClassCastException cast) {
    String message = cast.getMessage();
    if (message == null) {
      return invalid(step(cast) + " met a value of a type that it cannot take", cast);
    }
    Matcher types = CAST.matcher(message);
    return invalid(
        types.lookingAt()
            ? "%s met a value of type %s where it needs one of type %s"
                .formatted(step(cast), type(types.group(1)), type(types.group(2)))
            : message,
        cast);
  }

  /** Where the JVM has thrown it often, it leaves out the message and the stack. */
  private static boolean mayBeOfAStep(ClassCastException cast) {
    return cast.getStackTrace().length == 0
        || classes(cast).anyMatch(name -> name.startsWith(STEPS));
  }

  private static boolean isThrownByAStep(Throwable thrown) {
    return classes(thrown)
        .takeWhile(name -> !name.startsWith("io.dorisgraph."))
        .anyMatch(name -> name.startsWith(STEPS));
  }

  private static String step(Throwable thrown) {
    return classes(thrown)
        .map(STEP::matcher)
        .filter(Matcher::lookingAt)
        .findFirst()
        .map(step -> StringUtils.uncapitalize(step.group(1)))
        .map(name -> OTHER_NAMES.getOrDefault(name, NAMES.contains(name) ? name + "()" : null))
        .orElse("a step");
  }

  /** Such as String, or Vertex for a DorisVertex. */
  private static String type(String className) {
    return className.replaceFirst(".*\\.(Doris|Detached|Reference|(Linked)?Hash|Array)?", "");
  }

  private static Stream<String> classes(Throwable thrown) {
    return Stream.of(thrown.getStackTrace()).map(StackTraceElement::getClassName);
  }

  private static DorisGraphException invalid(String detail, Throwable cause) {
    return new DorisGraphException(ErrorCode.INVALID_ARGUMENT, detail, cause);
  }
}
