"""Will I draw it?"""
