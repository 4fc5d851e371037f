package io.dorisgraph.internal.server.request;

import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.server.drivers.ClientVersion;
import io.dorisgraph.internal.value.Texts;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/**
 * What a client's message asks for.
 *
 * @param gremlin bytecode, or a text in its language
 * @param source the traversal source that {@code g} stands for
 * @param options its arguments, which the traversal's own {@code with()} options may override
 * @param name what its client calls it
 * @param report what it wants in place of its results, if anything
 * @param bytes its size as it was sent
 */
public record Request(
    Object gremlin,
    QueryLanguage language,
    Map<String, Object> bindings,
    SourceName source,
    @Nullable String session,
    Ending ending,
    boolean wantsTraversers,
    Map<String, Object> options,
    @Nullable String name,
    ClientVersion generation,
    @Nullable Report report,
    int bytes) {
  public static final String DEFAULT_SOURCE = "g";

  /** The argument that holds its name. */
  public static final String NAME = "queryId";

  public static final String CYPHER = "cypher";

  /** The argument with which a request says that it must not write. */
  public static final String READ_ONLY = "readOnly";

  private static final String GREMLIN_LANG = "gremlin-lang";
  private static final Pattern ENDING =
      Pattern.compile("\\s*g\\.tx\\(\\)\\.(commit|rollback)\\(\\)[\\s;]*");
  private static final Pattern CONTROL =
      Pattern.compile(
          "\\s*g(?:\\s*\\.with\\([^()]*\\)){0,9}\\s*\\.call\\(\\s*['\"]dorisgraph\\.query\\.");

  /** Whether it is nothing but the end of a transaction. */
  enum Ending {
    NONE,
    COMMIT,
    ROLLBACK
  }

  @SuppressWarnings("unchecked")
  static Request of(Submission submission, Set<String> graphs, int maxBindings) {
    RequestMessage message = submission.message();
    Map<String, Object> arguments = message.getArgs();
    Object gremlin = arguments.get(Tokens.ARGS_GREMLIN);
    if (!(gremlin instanceof String || gremlin instanceof Bytecode)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "the request has no script or bytecode under 'gremlin'");
    } else if (submission.report() != null && gremlin instanceof Bytecode) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "a report is made on a script, and this is bytecode");
    }
    // With no language named, the stock server would run Groovy.
    String language = argument(arguments, Tokens.ARGS_LANGUAGE, String.class).orElse(GREMLIN_LANG);
    // The JavaScript driver, which alone sends 'accept', calls every script Groovy and cannot be
    // told otherwise.
    boolean misnamed = language.equals("gremlin-groovy") && arguments.containsKey("accept");
    if (!language.equals(GREMLIN_LANG) && !language.equals(CYPHER) && !misnamed) {
      throw BytecodeGuard.forbidden(
          "scripts in "
              + Texts.quote(language)
              + " are not run; send gremlin-lang or cypher, or name no language");
    }
    Map<String, Object> bindings =
        argument(arguments, Tokens.ARGS_BINDINGS, Map.class).orElse(Map.of());
    if (bindings.size() > maxBindings) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "the request has %s bindings, and may have %s; send them as one list, or raise maxParameters"
              .formatted(bindings.size(), maxBindings));
    }
    QueryLanguage spoken =
        gremlin instanceof String text
            ? language.equals(CYPHER) ? QueryLanguage.CYPHER : QueryLanguage.of(text)
            : QueryLanguage.GREMLIN;
    return new Request(
        gremlin,
        spoken,
        bindings,
        SourceName.parse(
            argument(arguments, Tokens.ARGS_ALIASES, Map.class)
                .map(aliases -> aliases.get(DEFAULT_SOURCE))
                .map(Object::toString)
                .orElse(DEFAULT_SOURCE),
            graphs),
        argument(arguments, Tokens.ARGS_SESSION, Object.class)
            .map(id -> Texts.checkName("session", id.toString()))
            .orElse(null),
        submission.report() == null && spoken == QueryLanguage.GREMLIN
            ? ending(gremlin)
            : Ending.NONE,
        submission.report() == null && Tokens.OPS_BYTECODE.equals(message.getOp()),
        arguments,
        argument(arguments, NAME, String.class)
            .map(name -> Texts.checkName(NAME, name))
            .orElse(null),
        submission.generation(),
        submission.report(),
        submission.bytes());
  }

  static <V> Optional<V> argument(Map<String, Object> arguments, String name, Class<V> type) {
    Object value = arguments.get(name);
    if (value != null && !type.isInstance(value)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "'%s' takes a %s, not %s"
              .formatted(
                  name, Ascii.toLowerCase(type.getSimpleName()), Texts.quote(value.toString())));
    }
    return Optional.ofNullable(type.cast(value));
  }

  /** Whether it lists or cancels queries, which must work while those take every thread. */
  boolean isControl() {
    if (session != null) {
      return false;
    }
    return gremlin instanceof Bytecode bytecode
        ? bytecode.getStepInstructions().stream()
            .limit(1)
            .anyMatch(
                step ->
                    step.getOperator().equals(GraphTraversal.Symbols.call)
                        && Arrays.stream(step.getArguments())
                            .anyMatch(
                                name ->
                                    name instanceof String text
                                        && text.startsWith("dorisgraph.query.")))
        : CONTROL.matcher(gremlin.toString()).lookingAt();
  }

  /** Whether its session is to commit after it. */
  boolean commits() {
    return ending == Ending.COMMIT
        || Boolean.TRUE.equals(options.get(Tokens.ARGS_MANAGE_TRANSACTION));
  }

  private static Ending ending(Object gremlin) {
    if (gremlin instanceof Bytecode bytecode) {
      if (GraphOp.TX_COMMIT.equals(bytecode)) {
        return Ending.COMMIT;
      }
      return GraphOp.TX_ROLLBACK.equals(bytecode) ? Ending.ROLLBACK : Ending.NONE;
    }
    Matcher script = ENDING.matcher(gremlin.toString());
    return script.matches() ? Ending.valueOf(Ascii.toUpperCase(script.group(1))) : Ending.NONE;
  }
}
