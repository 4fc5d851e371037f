package io.dorisgraph.internal.cypher.syntax;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.shaded.antlr.BaseErrorListener;
import io.dorisgraph.shaded.antlr.CharStreams;
import io.dorisgraph.shaded.antlr.CommonTokenStream;
import io.dorisgraph.shaded.antlr.RecognitionException;
import io.dorisgraph.shaded.antlr.Recognizer;
import io.dorisgraph.shaded.antlr.Token;
import io.dorisgraph.shaded.cypher.v5.Cypher5Lexer;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.StatementContext;
import java.util.List;

/** Reads a query's text, with Neo4j's grammar of Cypher 5. */
public final class CypherParser {
  private static final int MAX_DEPTH = 64;
  private static final ImmutableSet<Integer> OPENING =
      ImmutableSet.of(Cypher5Lexer.LPAREN, Cypher5Lexer.LBRACKET, Cypher5Lexer.LCURLY);
  private static final ImmutableSet<Integer> CLOSING =
      ImmutableSet.of(Cypher5Lexer.RPAREN, Cypher5Lexer.RBRACKET, Cypher5Lexer.RCURLY);

  private CypherParser() {}

  public static Query parse(String text) {
    Cypher5Lexer lexer = new Cypher5Lexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    CommonTokenStream tokens =
        new CommonTokenStream(lexer) {
          @Override
          public void consume() {
            Interrupts.check();
            super.consume();
          }
        };
    tokens.fill();
    checkDepth(tokens.getTokens());
    if (tokens.LT(1).getText().matches("(?i)EXPLAIN|PROFILE")) {
      throw CypherException.unsupported(
          Tokens.at(tokens.LT(1)),
          "EXPLAIN or PROFILE; use 'dorisgraph explain', or CALL dorisgraph.explain({query: '…'})");
    }
    Cypher5Parser parser = new Cypher5Parser(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> unused,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            throw unexpected((Token) symbol);
          }
        });
    List<StatementContext> statements = parser.statements().statement();
    if (statements.size() > 1) {
      throw CypherException.syntax(
          Tokens.at(statements.get(1)), "a request takes one query; send each on its own");
    }
    StatementContext statement = statements.get(0);
    if (statement.regularQuery() == null || statement.periodicCommitQueryHintFailure() != null) {
      throw CypherException.unsupported(
          Tokens.at(statement),
          "commands for indexes, constraints, users or databases; CALL its services instead, such as dorisgraph.index.create");
    }
    return ClauseReader.query(statement.regularQuery());
  }

  private static void checkDepth(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      depth += OPENING.contains(token.getType()) ? 1 : CLOSING.contains(token.getType()) ? -1 : 0;
      if (depth > MAX_DEPTH) {
        throw CypherException.syntax(
            Tokens.at(token), "brackets are nested more than " + MAX_DEPTH + " deep");
      }
    }
  }

  private static CypherException unexpected(Token token) {
    return CypherException.syntax(
        Tokens.at(token),
        token.getType() == Token.EOF
            ? "the query ends too soon"
            : token.getText().matches("['\"`]")
                ? "this quotation mark is never closed"
                : Texts.quote(token.getText()) + " cannot stand here");
  }
}
