-- HomeRecord: the message in the server's home channel that shows what is on.
ALTER TABLE guilds ADD COLUMN home TEXT NOT NULL DEFAULT '{}';
