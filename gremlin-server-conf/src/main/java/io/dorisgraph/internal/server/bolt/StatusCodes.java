package io.dorisgraph.internal.server.bolt;

import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.server.request.Failure;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Neo4j's codes, by which its drivers pick an exception. They run a transaction again only after a
 * transient one.
 */
final class StatusCodes {
  private static final String CLIENT = "Neo.ClientError.";

  private StatusCodes() {}

  static String of(Failure failure, boolean canBeRepeated) {
    Optional<CypherException> own =
        Stream.of(failure.cause().getSuppressed())
            .filter(CypherException.class::isInstance)
            .map(CypherException.class::cast)
            .findAny();
    if (own.isPresent()) {
      return CLIENT + of(own.get().category());
    } else if ((failure.isConflict() || failure.wasTurnedAway()) && !canBeRepeated) {
      return "Neo.DatabaseError.Transaction.TransactionCommitFailed";
    } else if (failure.isConflict()) {
      return "Neo.TransientError.Transaction.Outdated";
    } else if (failure.wasTurnedAway()) {
      return failure.isOverload()
          ? "Neo.TransientError.Request.NoThreadsAvailable"
          : "Neo.TransientError.General.DatabaseUnavailable";
    } else if (failure.isTimeout()) {
      return CLIENT + "Transaction.TransactionTimedOut";
    } else if (failure.code().isEmpty() && !(failure.cause() instanceof IllegalArgumentException)) {
      return "Neo.DatabaseError.General.UnknownError";
    }
    return switch (failure.code().orElse(ErrorCode.INVALID_ARGUMENT)) {
      case UNAUTHENTICATED -> CLIENT + "Security.Unauthorized";
      case FORBIDDEN -> CLIENT + "Security.Forbidden";
      case READ_ONLY -> CLIENT + "Statement.AccessMode";
      case WORLD_NOT_FOUND -> CLIENT + "Database.DatabaseNotFound";
      case DUPLICATE_KEY -> CLIENT + "Schema.ConstraintValidationFailed";
      case CANCELLED -> CLIENT + "Transaction.Terminated";
      case INVALID_INPUT -> CLIENT + "Request.Invalid";
      case LIMIT_EXCEEDED -> CLIENT + "Statement.LimitExceeded";
      // A commit that has lost its engine may have been stored, so none of these is transient.
      case ENGINE_UNAVAILABLE, ENGINE_ERROR, ADAPTER_UNAVAILABLE ->
          "Neo.DatabaseError.Statement.ExecutionFailed";
      default -> CLIENT + "Statement.ArgumentError";
    };
  }

  private static String of(CypherException.Category category) {
    return switch (category) {
      case CONSTRAINT -> "Schema.ConstraintValidationFailed";
      case PROCEDURE -> "Procedure.ProcedureNotFound";
      case UNSUPPORTED -> "Statement.UnsupportedOperationError";
      default -> "Statement." + category.title();
    };
  }
}
