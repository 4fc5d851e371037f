package io.dorisgraph.internal.server.request;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.StepFailures;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tinkerpop.shaded.jackson.core.exc.StreamConstraintsException;

/**
 * Why a request failed, as its client is told.
 *
 * @param cause ours, or one that TinkerPop prescribes
 */
public record Failure(Throwable cause) {
  /** The GraphSON reader keeps nothing of an exception but its text. */
  private static final Pattern REFUSAL =
      Pattern.compile(DorisGraphException.class.getSimpleName() + ": FORBIDDEN: (.*)");

  public static Failure of(Throwable thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof DorisGraphException) {
        return new Failure(cause);
      } else if (cause instanceof StackOverflowError
          || cause instanceof StreamConstraintsException) {
        return limit("the request is too long or too deeply nested; split it");
      } else if (cause instanceof OutOfMemoryError) {
        return limit(
            "the request needs more memory than the server has; narrow it, or give the server more");
      }
    }
    return new Failure(StepFailures.explain(thrown).<Throwable>map(known -> known).orElse(thrown));
  }

  public static Failure tooLarge(int maxBytes) {
    return limit(
        "the request has more than " + maxBytes + " bytes; split it, or raise maxContentLength");
  }

  /** For a message that a serializer has given up on. */
  public static DorisGraphException unreadable(Throwable thrown, String advice) {
    if (of(thrown).cause() instanceof DorisGraphException known) {
      return known;
    }
    Matcher refusal = REFUSAL.matcher(String.valueOf(Throwables.getRootCause(thrown).getMessage()));
    return refusal.find()
        ? new DorisGraphException(ErrorCode.FORBIDDEN, refusal.group(1))
        : new DorisGraphException(ErrorCode.INVALID_ARGUMENT, advice);
  }

  public static DorisGraphException tooManyResults(long maxBytes) {
    return new DorisGraphException(
        ErrorCode.LIMIT_EXCEEDED,
        "more than "
            + (maxBytes >> 20)
            + " MB of results are waiting for this client; ask for fewer, or raise maxResultMegabytes");
  }

  /** A word for how a request has ended. */
  static String outcome(Optional<Failure> failure) {
    return failure.map(each -> each.code().map(ErrorCode::name).orElse("FAILED")).orElse("OK");
  }

  public String message() {
    return requireNonNullElse(cause.getMessage(), cause.toString());
  }

  public Optional<ErrorCode> code() {
    return cause instanceof DorisGraphException known
        ? Optional.of(known.code())
        : Optional.empty();
  }

  public boolean isTimeout() {
    return isMarked(TimeoutException.class::isInstance);
  }

  /** Whether the server has not run it, because it is busy or stopping. */
  public boolean wasTurnedAway() {
    return isMarked(RejectedExecutionException.class::isInstance);
  }

  /** Whether the server has too many requests just now. */
  public boolean isOverload() {
    return wasTurnedAway() && !code().equals(Optional.of(ErrorCode.ENGINE_UNAVAILABLE));
  }

  /** Whether it lost a race with another transaction, and has surely stored nothing. */
  public boolean isConflict() {
    Predicate<Throwable> conflict =
        each ->
            each instanceof DorisGraphException known && known.code() == ErrorCode.WRITE_CONFLICT;
    return !code().equals(Optional.of(ErrorCode.ENGINE_UNAVAILABLE))
        && (conflict.test(cause) || isMarked(conflict));
  }

  private boolean isMarked(Predicate<Throwable> mark) {
    return Stream.of(cause.getSuppressed()).anyMatch(mark);
  }

  private static Failure limit(String detail) {
    return new Failure(new DorisGraphException(ErrorCode.LIMIT_EXCEEDED, detail));
  }
}
