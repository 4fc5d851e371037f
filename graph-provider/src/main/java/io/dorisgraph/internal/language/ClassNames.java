package io.dorisgraph.internal.language;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.detached.DetachedFactory;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a request may name. TinkerPop would load any class by its name, which runs the
 * static initializer of that class.
 */
public final class ClassNames {
  private static final String TINKERPOP = "org.apache.tinkerpop.gremlin.process.";

  /** The types of values, for {@code P.typeOf}. */
  private static final ImmutableMap<String, Class<?>> TYPES =
      Stream.<Class<?>>concat(
              Stream.of(GType.values()).map(GType::getType).filter(Objects::nonNull),
              Stream.of(
                  Object.class,
                  Comparable.class,
                  CharSequence.class,
                  Collection.class,
                  Element.class,
                  Date.class,
                  Instant.class,
                  LocalDate.class,
                  LocalTime.class,
                  LocalDateTime.class,
                  ZonedDateTime.class,
                  Period.class))
          .distinct()
          .collect(ImmutableMap.toImmutableMap(Class::getName, Function.identity()));

  /** By strategy, its setting that holds the name of a class. */
  private static final ImmutableMap<String, String> SETTINGS =
      ImmutableMap.of(
          "HaltedTraverserStrategy", "haltedTraverserFactory",
          "MatchAlgorithmStrategy", "matchAlgorithm",
          "VertexProgramStrategy", "graphComputer");

  private static final ImmutableSet<String> CHOICES =
      ImmutableSet.of(
          DetachedFactory.class.getName(),
          ReferenceFactory.class.getName(),
          MatchStep.CountMatchAlgorithm.class.getName(),
          MatchStep.GreedyMatchAlgorithm.class.getName(),
          GraphComputer.class.getName());

  private ClassNames() {}

  /** The type of value or the strategy with that name. */
  public static Class<?> resolve(String name) {
    Class<?> type = TYPES.get(name);
    return type == null ? strategy(name) : type;
  }

  /** One of TinkerPop's strategies, or one that has been registered with it, as ours is. */
  public static Class<?> strategy(String name) {
    Optional<Class<?>> found =
        name.startsWith(TINKERPOP)
            ? uninitialized(name)
            : TraversalStrategies.GlobalCache.getRegisteredStrategyClass(
                    name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1))
                .map(registered -> registered);
    return found
        .filter(type -> type.getName().equals(name))
        .filter(TraversalStrategy.class::isAssignableFrom)
        .orElseThrow(
            () ->
                new DorisGraphException(
                    ErrorCode.FORBIDDEN,
                    Texts.quote(name) + " is not a strategy, and a request loads no other class"));
  }

  /** Refuses a setting that would have a strategy load a class other than TinkerPop's choices. */
  public static void checkSetting(String strategy, String key, @Nullable Object value) {
    if (key.equals(SETTINGS.get(strategy))
        && !(value instanceof String name && CHOICES.contains(name))) {
      throw new DorisGraphException(
          ErrorCode.FORBIDDEN,
          "'%s' takes the name of one of TinkerPop's own classes for it, not %s"
              .formatted(key, Texts.quote(String.valueOf(value))));
    }
  }

  /** The same for the strategies of a script, where such a name must stand between quotes. */
  static void checkSettings(GremlinParser.QueryListContext script) {
    for (ParseTree node : Trees.findAllRuleNodes(script, GremlinParser.RULE_configuration)) {
      GremlinParser.ConfigurationContext setting = (GremlinParser.ConfigurationContext) node;
      checkSetting(
          ((GremlinParser.TraversalStrategyContext) setting.getParent()).classType().getText(),
          setting.getChild(0).getText(),
          setting.genericArgument().getText().replaceFirst("^(['\"])(.*)\\1$", "$2"));
    }
  }

  private static Optional<Class<?>> uninitialized(String name) {
    try {
      return Optional.of(Class.forName(name, false, TraversalStrategy.class.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }
}
