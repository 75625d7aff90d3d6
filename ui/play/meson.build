resources += []
