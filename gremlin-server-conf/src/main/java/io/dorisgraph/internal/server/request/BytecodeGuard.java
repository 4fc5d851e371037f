package io.dorisgraph.internal.server.request;

import com.google.common.collect.Streams;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.ClassNames;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.value.Texts;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.jspecify.annotations.Nullable;

/** Keeps out of bytecode what could run code, and what nests too deep. */
final class BytecodeGuard {
  private BytecodeGuard() {}

  static void inspect(@Nullable Object part, int maxNesting) {
    inspect(part, 0, maxNesting);
  }

  static DorisGraphException forbidden(String detail) {
    return new DorisGraphException(ErrorCode.FORBIDDEN, detail);
  }

  private static void inspect(@Nullable Object part, int depth, int maxNesting) {
    if (depth > maxNesting) {
      throw Scripts.tooDeep(maxNesting);
    } else if (part instanceof Lambda) {
      throw forbidden("lambdas are not run; say the same with steps");
    } else if (part instanceof TraversalStrategyProxy<?> proxy) {
      inspectStrategy(proxy.getStrategyClass(), proxy.getConfiguration());
    }
    members(part).forEach(member -> inspect(member, depth + 1, maxNesting));
  }

  private static void inspectStrategy(Class<?> type, Configuration settings) {
    if (!TraversalStrategy.class.isAssignableFrom(type)) {
      // The translator would call a static method of whatever class is named.
      throw forbidden(Texts.quote(type.getName()) + " is not a strategy");
    }
    settings
        .getKeys()
        .forEachRemaining(
            key -> ClassNames.checkSetting(type.getSimpleName(), key, settings.getProperty(key)));
  }

  private static Stream<?> members(@Nullable Object part) {
    if (part instanceof Bytecode bytecode) {
      return Streams.stream(bytecode.getInstructions())
          .flatMap(step -> Arrays.stream(step.getArguments()));
    } else if (part instanceof Bytecode.Binding<?> binding) {
      return Stream.of(binding.value());
    } else if (part instanceof TraversalStrategyProxy<?> proxy) {
      Configuration settings = proxy.getConfiguration();
      return Streams.stream(settings.getKeys()).map(settings::getProperty);
    } else if (part instanceof ConnectiveP<?> predicate) {
      return predicate.getPredicates().stream();
    } else if (part instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (part instanceof BulkSet<?> counted) {
      return counted.asBulk().keySet().stream();
    }
    return part instanceof Collection<?> all ? all.stream() : Stream.empty();
  }
}
